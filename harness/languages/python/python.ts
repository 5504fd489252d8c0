import { succeeded } from "../../model/execution.ts";
import { type FileTree, noFiles, overlay } from "../../model/files.ts";
import type {
  Build,
  BuildContext,
  FailedBuild,
  Language,
  LibraryKind,
  Tools,
} from "../../model/language.ts";
import { linesWith, shellQuote } from "../../support/text.ts";
import { scriptBuild, shellLine } from "../builds.ts";
import { type Frame, framesIn, ownLines } from "../frames.ts";
import { asArgument, namedSources, withCleanSources } from "../sources.ts";
import { calls } from "./calls.ts";
import { isNotebook } from "./notebook/read-cells.ts";
import { importedBy, type PythonStart, pythonStart } from "./package.ts";
import { constructs } from "./rules/constructs.ts";
import { warmStart } from "./warm-start.ts";

const modules: LibraryKind = {
  noun: "Python module",
  complaint: /No module named '?(\w+)/,
  isOfSystem: false,
  isAskedFor: (name, text) =>
    linesWith(text, /(\bimport|\bfrom|\s-m) .*/g)
      .split(/\W+/)
      .includes(name),
  files: (name) => [`${name}.py`, `${name}/__init__.py`],
  load: (name) => ["python3", "-c", `import ${name}`],
};

export const python: Language = {
  name: "Python",
  extensions: [".py", ".ipynb"],
  grammar: "python",
  constructs,
  tools: ["python3"],
  debianPackage: "python3",
  needsMain: false,
  calls,
  runtime: {
    startUpMs: 100,
    sign: /\.py$|\.ipynb$|^(python|pypy)[\d.]*$|^pytest$/,
    hashSeed: "PYTHONHASHSEED",
    warmStart,
    // numpy starts a thread for each of the machine's cores, and each counts against the limits.
    env: () => ({
      OPENBLAS_NUM_THREADS: "1",
      MKL_NUM_THREADS: "1",
      NUMEXPR_NUM_THREADS: "1",
      VECLIB_MAXIMUM_THREADS: "1",
      MPLBACKEND: "Agg",
      // matplotlib would list the machine's fonts in every case, and fontconfig complain on stderr.
      MPL_IGNORE_SYSTEM_FONTS: "1",
    }),
  },
  libraries: [modules],
  build,
  checkSyntax: checkFiles,
  readTrace(stderr, isOwn) {
    const stopped = stderr.lastIndexOf("Stack (most recent call first)");
    if (stopped !== -1) return ownLines(framesOutsideLibrary(stderr.slice(stopped)), isOwn);
    // With chained exceptions, the last traceback is the one that ended the program.
    const last = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last)")));
    return ownLines(framesOutsideLibrary(last).reverse(), isOwn);
  },
  ranOutOfMemory: (stderr) => /^MemoryError\b/m.test(stderr),
};

const framePattern =
  /^ {2}File "(?<file>.+?)(?:, cell (?<cell>\d+))?", line (?<line>\d+)(?:,? in (?:<module>|(?<name>.+)))?/;
const library = /\/lib(?:64)?\/python\d/;

function framesOutsideLibrary(text: string): Frame[] {
  return framesIn(text, framePattern).filter(({ file = "" }) => !library.test(file));
}

// OMP_NUM_THREADS is not among the runtime's settings, which also reach a C program beside a script.
export const pythonEnv = { PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1", OMP_NUM_THREADS: "1" };

const compileEach = `
import sys
for path in sys.argv[1:]:
    try:
        compile(open(path, "rb").read(), path, "exec")
    except (SyntaxError, ValueError) as error:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
`;

/** -I keeps a student's traceback.py from being imported in place of Python's own. */
export function checkSyntax(paths: readonly string[]): string[] {
  return ["python3", "-I", "-S", "-c", compileEach, ...paths];
}

async function checkScripts(
  paths: string[],
  files: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  const step = await tools.step(files, { command: checkSyntax(paths) });
  const byHand = shellLine(["python3", "-m", "py_compile", ...paths.map(asArgument)]);
  return succeeded(step) ? undefined : { status: "failed", step, byHand };
}

async function checkFiles(
  paths: string[],
  files: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  if (paths.every(isNotebook))
    return (await import("./rules/notebook.ts")).checkCells(paths, files, tools);
  return checkScripts(paths, withCleanSources(files, [".py"]), tools);
}

async function build(context: BuildContext): Promise<Build> {
  const files = withCleanSources(context.files, [".py"]);
  if (isNotebook(context.entry))
    return (await import("./notebook/build-notebook.ts")).buildNotebook(
      { ...context, files },
      pythonEnv,
    );
  const failed = await checkScripts(namedSources(context), files, context);
  if (failed) return failed;
  const { root, module, links } = await findStart(context, files);
  // As one word, since a call's runner takes the last word for the student's file.
  const start = [
    "python3",
    ...context.program.flags,
    module ? `-m${module}` : asArgument(context.entry),
  ];
  const byHand = links.size > 0 ? ".." : root;
  return scriptBuild(context, {
    files: overlay(files, links),
    command: start,
    env: { ...pythonEnv, ...(root && { PYTHONPATH: root }) },
    byHand: { run: `${byHand ? `PYTHONPATH=${shellQuote(byHand)} ` : ""}${shellLine(start)}` },
  });
}

const listInstalled = `
import importlib.util, sys
print(*(name for name in sys.stdin.read().split() if name in sys.modules or importlib.util.find_spec(name)))
`;

// "from collections import deque" beside a deque.py does not make the folder a package.
async function findStart({ entry, step }: BuildContext, files: FileTree): Promise<PythonStart> {
  const start = pythonStart(files, entry);
  if (!start.root) return start;
  const stdin = Buffer.from(importedBy(files, entry).join(" "));
  const { stdout } = await step(noFiles, {
    command: ["python3", "-I", "-c", listInstalled],
    stdin,
  });
  return pythonStart(files, entry, stdout.toString().split(/\s/));
}
