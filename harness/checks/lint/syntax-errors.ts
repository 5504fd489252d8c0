// Some linters stop at a syntax error, some crash, and some say nothing. So the language's own
// parser is asked.
import { languageOf } from "../../languages/languages.ts";
import { checkSyntax } from "../../languages/python/python.ts";
import { type Execution, type Sandbox, succeeded } from "../../model/execution.ts";
import type { FileTree } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { readTree } from "./syntax-tree.ts";
import type { LintFinding } from "./task.ts";

interface Parser {
  command(paths: string[]): string[];
  /** Finds the error. Other complaints, such as of a missing header, are not about syntax. */
  error: RegExp;
  /** It is slow or needs the build's flags, so it only confirms what tree-sitter suspects. */
  onlyConfirms?: true;
}

const compiler = (...command: string[]): Parser => ({
  command: (paths) => [...command, "-fsyntax-only", "-w", "-fmax-errors=1", "-I.", ...paths],
  error:
    /^(?<file>[^:\n]+):(?<line>\d+):\d+: error: (?<text>(?:expected|missing term|stray|unterminated).*)/m,
  onlyConfirms: true,
});

const stopAfterParsing = ["ifNoError", "ifError"].map((when) => `-XDshould-stop.${when}=PARSE`);

const parsers: Record<string, Parser> = {
  python: {
    command: checkSyntax,
    error: /^ {2}File "(?<file>.+)", line (?<line>\d+)[\s\S]*^(?<text>\w+Error: .*)/m,
  },
  go: {
    command: (paths) => ["gofmt", "-l", ...paths],
    error: /^(?<file>[^:\n]+):(?<line>\d+):\d+: (?<text>.*)/m,
  },
  java: {
    command: (paths) => [
      "javac",
      "-proc:none",
      "-encoding",
      "UTF-8",
      ...stopAfterParsing,
      ...paths,
    ],
    // Another encoding or a feature that needs a flag is no syntax error.
    error: /^(?<file>[^:\n]+):(?<line>\d+): error: (?!unmappable|.*preview)(?<text>.*)/m,
    onlyConfirms: true,
  },
  c: compiler("gcc"),
  cpp: compiler("g++", "-std=gnu++2a"),
};

export interface SyntaxCheck {
  files: FileTree;
  sources: ReadonlyMap<string, Buffer>;
  sandbox: Sandbox;
  step: Tools["step"];
  /** Whether the linter has failed on these files, which is a reason to look harder. */
  isSuspected: boolean;
}

export async function firstSyntaxError(check: SyntaxCheck): Promise<LintFinding | undefined> {
  const { files, sources, sandbox, step, isSuspected } = check;
  for (const [grammar, { command, error, onlyConfirms }] of Object.entries(parsers)) {
    const ofLanguage = [...sources].filter(
      ([path]) => languageOf(path)?.grammar === grammar && !path.endsWith(".ipynb"),
    );
    if (ofLanguage.length === 0) continue;
    const isDoubted = async ([path, bytes]: [string, Buffer]): Promise<boolean | undefined> =>
      (await readTree(path, bytes.toString()))?.hasError;
    const doubts = onlyConfirms ? await Promise.all(ofLanguage.map(isDoubted)) : [];
    const takesAll = isSuspected && grammar === "java";
    const all = ofLanguage.map(([path]) => path);
    const paths = all.filter((_, at) => takesAll || doubts[at] !== false);
    if (paths.length === 0) continue;
    const words = command(paths);
    if (await sandbox.hasTool(words[0] ?? "")) {
      const found = errorIn(await step(files, { command: words }), error);
      if (found && sources.has(found.file)) return found;
    } else {
      const file = isSuspected && all[doubts.indexOf(true)];
      if (file) return { file, text: "It has a syntax error." };
    }
  }
  return undefined;
}

function errorIn(execution: Execution, pattern: RegExp): LintFinding | undefined {
  const { file, line, text = "" } = pattern.exec(execution.stderr.toString())?.groups ?? {};
  if (succeeded(execution) || !file) return undefined;
  return { file, line: Number(line) || undefined, text };
}
