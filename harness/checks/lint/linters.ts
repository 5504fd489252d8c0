// What casegrade knows of each linter. One that is not listed works too, if its output can be read.
import { posix } from "node:path";

export interface Linter {
  /** Matches its command, its Python module or its jar. */
  name: RegExp;
  debianPackage?: string;
  /** Of a submission, it is shown only files with these endings. */
  extensions: readonly string[];
  /** The names of sources that it would load as its settings. */
  settings?: RegExp;
  /** The names of files and folders that it skips unasked, when it searches a folder. */
  skips?: RegExp;
  /** Text that silences it. The group `word` is what it looks for. */
  silencers: readonly RegExp[];
  /** A finding that means that it could not check the file. */
  stop?: RegExp;
  /** Whether such a finding in one file also leaves the others unchecked. */
  readsWholeProgram?: true;
  /** Above this, it has failed. Absent where the code is a count or a set of bits. */
  highestExit?: number;
  /** It rewrites or prints the code, and reports nothing, without an option such as `example`. */
  checkOption?: { pattern: RegExp; example: string };
  /** Whether a file's name alone is a finding. */
  listsFiles?: true;
}

const python = [".py"];
const cFamily = ".c .h .cc .cpp .cxx .c++ .C .hh .hpp .hxx .inc .def .ipp .tpp".split(" ");
const scripts = ".js .mjs .cjs .jsx .ts .mts .cts .tsx".split(" ");

const noqa = /#\s*(?:(?:flake8|ruff)\s*[:=]\s*)?(?<word>noqa)/dgi;
const nopep8 = /# (?<word>nopep8)\b/dgi;
const nolint = /(?<word>NOLINT)/dg;
const pythonSkips = /^(\..*|CVS|.*\.egg)$/;
const goSkips =
  /^([._].*|testdata|.*_(aix|android|darwin|dragonfly|hurd|illumos|ios|js|nacl|plan9|solaris|wasip1|windows|zos|\w+bsd|386|arm|loong64|mips\w*|ppc\w*|riscv\w*|s390x?|sparc\w*|wasm)\.go)$/;
const buildTags = [/\/\/(?<word>go:build)\s/dg, /\/\/\s*\+(?<word>build)\s/dg];
const rustStop =
  /^error\[E\d+\]|^error: (expected|unexpected|unknown|unterminated|mismatched|cannot find|this file contains)/;

export const clangFormat: Linter = {
  name: /^clang-format(-\d+)?$/,
  debianPackage: "clang-format",
  extensions: [...cFamily, ".java", ".js", ".ts", ".cs", ".m"],
  silencers: [/\/[/*]\s*(?<word>clang-format) off/dg],
  highestExit: 1,
  checkOption: { pattern: /^--?(n|dry-run)$/, example: "--dry-run" },
};

export const checkstyle: Linter = {
  name: /^checkstyle(.*\.jar)?$|^com\.puppycrawl\./,
  debianPackage: "checkstyle",
  extensions: [".java"],
  silencers: [
    /(?<word>CHECKSTYLE)[\s:._-]*(?:OFF|IGNORE|DISABLE|SUPPRESS)/dgi,
    /SUPPRESS (?<word>CHECKSTYLE)/dg,
    /\b(?<word>CS_?(?:OFF|IGNORE))\b/dg,
  ],
};

export const goVet: Linter = {
  name: /^go$/,
  extensions: [".go"],
  skips: goSkips,
  silencers: buildTags,
  stop: /^vet: /,
  readsWholeProgram: true,
  highestExit: 2,
};

export const linters: readonly Linter[] = [
  clangFormat,
  checkstyle,
  goVet,
  {
    name: /^(pycodestyle|pep8)$/,
    debianPackage: "pycodestyle",
    extensions: python,
    skips: pythonSkips,
    silencers: [/# (?<word>noqa)\b/dgi, nopep8],
    stop: /^\[?E90[12]\b/,
    highestExit: 1,
  },
  {
    name: /^flake8$/,
    debianPackage: "flake8",
    extensions: python,
    skips: pythonSkips,
    silencers: [noqa, nopep8],
    stop: /^\[?E(90[12]|999)\b/,
    highestExit: 1,
  },
  {
    name: /^pyflakes3?$/,
    debianPackage: "pyflakes3",
    extensions: python,
    silencers: [],
    highestExit: 1,
  },
  {
    name: /^pylint$/,
    debianPackage: "pylint",
    extensions: python,
    skips: pythonSkips,
    silencers: [/\b(?<word>pylint):(?=.{0,1000}(?:disable|skip-file))/dg],
    stop: /^\[?(E0001|F0001|F0010)\b/,
  },
  {
    name: /^ruff$/,
    extensions: python,
    skips: /^(\..*|__pypackages__|_build|buck-out|build|dist|site-packages)$/,
    silencers: [
      noqa,
      /#\s*(?<word>fmt|isort|yapf):\s*(?:off|skip|disable)/dg,
      /#\s*(?<word>ruff)\s*:\s*(?:disable|ignore|file-ignore)/dg,
    ],
    stop: /^(E902|E999|SyntaxError|invalid-syntax)\b/,
    highestExit: 1,
    listsFiles: true,
  },
  {
    name: /^black$/,
    debianPackage: "black",
    extensions: python,
    skips: /^(\..*|__pypackages__|_build|buck-out|build|dist)$/,
    silencers: [/#\s*(?<word>fmt|yapf):\s*(?:off|skip|disable)/dg],
    highestExit: 1,
    checkOption: { pattern: /^--(check|diff)$/, example: "--diff" },
    listsFiles: true,
  },
  {
    name: /^mypy$/,
    debianPackage: "mypy",
    extensions: python,
    silencers: [/#\s*(?<word>type):\s*ignore/dg, /# (?<word>mypy):/dg],
    stop: /\[syntax\]$/,
    readsWholeProgram: true,
    highestExit: 1,
  },
  {
    name: /^clang-tidy(-\d+)?$/,
    debianPackage: "clang-tidy",
    extensions: cFamily,
    silencers: [nolint],
    stop: /\[clang-diagnostic-error\]$/,
    readsWholeProgram: true,
    highestExit: 1,
  },
  {
    name: /^cppcheck$/,
    debianPackage: "cppcheck",
    extensions: cFamily,
    silencers: [/(?<word>cppcheck)-suppress/dg],
    stop: /\[(syntaxError|internalAstError|preprocessorErrorDirective|unhandledChar)\]$/,
    readsWholeProgram: true,
  },
  {
    name: /^cpplint$/,
    debianPackage: "cpplint",
    extensions: cFamily,
    silencers: [nolint, /\b(?<word>LINT_(?:C|KERNEL)_FILE)\b/dg],
    highestExit: 1,
  },
  {
    name: /^gofmt$/,
    debianPackage: "golang-go",
    extensions: [".go"],
    skips: /^\..*\.go$/,
    silencers: [],
    highestExit: 1,
    checkOption: { pattern: /^--?[ld]$/, example: "-d" },
    listsFiles: true,
  },
  {
    name: /^eslint$/,
    extensions: scripts,
    settings: /^(eslint\.config|\.eslintrc)\./,
    skips: /^\./,
    silencers: [/\/[/*]\s*(?<word>eslint)(?:-disable|-env|\s+["'@\w/-]+\s*:)/dg],
    stop: /\bParsing error: /,
    highestExit: 1,
  },
  {
    name: /^rubocop$/,
    debianPackage: "rubocop",
    extensions: [".rb"],
    skips: /^(\..*|tmp|vendor)$/,
    silencers: [/#\s*(?<word>rubocop)\s*:\s*(?:disable|todo|push)/dg],
    stop: /\bLint\/Syntax: /,
    highestExit: 1,
  },
  {
    name: /^(rustfmt|fmt)$/,
    debianPackage: "rustfmt",
    extensions: [".rs"],
    settings: /^build\.rs$/,
    silencers: [/\brustfmt(?:\s*::\s*|_)(?<word>skip)/dg],
    stop: /^error\b/,
    readsWholeProgram: true,
    highestExit: 1,
    checkOption: { pattern: /^--check$/, example: "--check" },
    listsFiles: true,
  },
  {
    name: /^(cargo-)?clippy(-driver)?$/,
    debianPackage: "rust-clippy",
    extensions: [".rs"],
    settings: /^build\.rs$/,
    silencers: [/#\s*!?\s*\[\s*(?:cfg_attr[^\]]{0,200}?)?\b(?<word>allow|expect)\s*\(/dg],
    stop: rustStop,
    readsWholeProgram: true,
  },
];

export function linterNamed(word: string): Linter | undefined {
  return linters.find(({ name }) => name.test(posix.basename(word)));
}
