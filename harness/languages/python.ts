import { succeeded } from "../model/execution.ts";
import type { Build, BuildContext, Language } from "../model/language.ts";
import { shellLine } from "./builds.ts";
import { framesIn, ownLines } from "./frames.ts";
import { scriptBuild } from "./scripts.ts";
import { asArgument, namedSources, withCleanSources } from "./sources.ts";

export const python: Language = {
  name: "Python",
  extensions: [".py"],
  tools: ["python3"],
  debianPackage: "python3",
  build,
  readTrace(stderr, isOwn) {
    // With chained exceptions, the last traceback is the one that ended the program.
    const last = stderr.slice(Math.max(0, stderr.lastIndexOf("Traceback (most recent call last)")));
    const frames = framesIn(last, framePattern).filter(({ file = "" }) => !library.test(file));
    return ownLines(frames.reverse(), isOwn);
  },
  ranOutOfMemory: (stderr) => /^MemoryError\b/m.test(stderr),
};

const framePattern = /^ {2}File "(?<file>.+)", line (?<line>\d+)(?:, in (?:<module>|(?<name>.+)))?/;
const library = /\/lib(?:64)?\/python\d/;

const checkSyntax = `
import sys
for path in sys.argv[1:]:
    try:
        compile(open(path, "rb").read(), path, "exec")
    except (SyntaxError, ValueError) as error:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
`;

async function build(context: BuildContext): Promise<Build> {
  const files = withCleanSources(context.files, python.extensions);
  // -I keeps a student's traceback.py from being imported in place of Python's own.
  const command = ["python3", "-I", "-S", "-c", checkSyntax, ...namedSources(context)];
  const step = await context.step(files, { command });
  if (!succeeded(step)) {
    const byHand = ["python3", "-m", "py_compile", ...namedSources(context).map(asArgument)];
    return { status: "failed", step, byHand: shellLine(byHand) };
  }
  return scriptBuild(context, {
    files,
    command: ["python3", ...context.program.flags, asArgument(context.entry)],
    env: { PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" },
  });
}
