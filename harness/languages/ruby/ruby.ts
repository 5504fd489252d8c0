import { succeeded } from "../../model/execution.ts";
import type { Build, BuildContext, Language } from "../../model/language.ts";
import { shellLine } from "../builds.ts";
import { framesIn, ownLines } from "../frames.ts";
import { scriptBuild } from "../scripts.ts";
import { asArgument, namedSources, withCleanSources } from "../sources.ts";

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb"],
  tools: ["ruby"],
  debianPackage: "ruby",
  build,
  readTrace(stderr, isOwn) {
    const frames = framesIn(stderr, framePattern).filter(({ file = "" }) => !library.test(file));
    return ownLines(frames, isOwn);
  },
  ranOutOfMemory: (stderr) => stderr.includes("(NoMemoryError)"),
};

const framePattern = /^(?:\tfrom )?(?<file>.+?):(?<line>\d+):in [`'](?:<main>|(?<name>[^']+))'/;
const library = /\/lib(?:64)?\/ruby\/|\/gems\/|^<internal:/;

// Without this, source and input are read as ASCII on a machine that lacks the locale.
const interpreter = ["ruby", "-EUTF-8"];

async function build(context: BuildContext): Promise<Build> {
  const files = withCleanSources(context.files, ruby.extensions);
  for (const path of namedSources(context)) {
    const command = [...interpreter, "--disable-gems", "-c", asArgument(path)];
    const step = await context.step(files, { command });
    if (!succeeded(step))
      return { status: "failed", step, byHand: shellLine(["ruby", "-c", asArgument(path)]) };
  }
  const args = [...context.program.flags, asArgument(context.entry)];
  return scriptBuild(context, {
    files,
    command: [...interpreter, ...args],
    byHand: { run: shellLine(["ruby", ...args]) },
  });
}
