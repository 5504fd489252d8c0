import { succeeded } from "../../model/execution.ts";
import type { FileTree } from "../../model/files.ts";
import type {
  Build,
  BuildContext,
  FailedBuild,
  Language,
  LibraryKind,
  Tools,
} from "../../model/language.ts";
import { defaultLimits, GB, type Limits, MB } from "../../model/limits.ts";
import { hasWord, linesWith } from "../../support/text.ts";
import { scriptBuild, shellLine } from "../builds.ts";
import { framesIn, ownLines } from "../frames.ts";
import { asArgument, namedSources, withCleanSources } from "../sources.ts";
import { calls } from "./calls.ts";
import { constructs } from "./rules/constructs.ts";
import { warmStart } from "./warm-start.ts";

const libraries: LibraryKind = {
  noun: "Ruby library",
  complaint: /cannot load such file -- (\w[\w/-]*)/,
  isOfSystem: false,
  isAskedFor: (name, text) => hasWord(linesWith(text, /\brequire\b.*/g), name),
  files: (name) => [`${name}.rb`],
  load: (name) => ["ruby", `-r${name}`, "-e", ""],
};

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb"],
  grammar: "ruby",
  constructs,
  tools: ["ruby"],
  debianPackage: "ruby",
  needsMain: false,
  calls,
  runtime: { sign: /\.rb$|^ruby$/, env: rubySettings, startUpMs: 150, warmStart },
  libraries: [libraries],
  build,
  checkSyntax,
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

async function checkSyntax(
  paths: string[],
  written: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  const files = withCleanSources(written, ruby.extensions);
  for (const path of paths) {
    const command = [...interpreter, "--disable-gems", "-c", asArgument(path)];
    const step = await tools.step(files, { command });
    if (!succeeded(step))
      return { status: "failed", step, byHand: shellLine(["ruby", "-c", asArgument(path)]) };
  }
  return undefined;
}

async function build(context: BuildContext): Promise<Build> {
  const files = withCleanSources(context.files, ruby.extensions);
  const failed = await checkSyntax(namedSources(context), files, context);
  if (failed) return failed;
  const args = [...context.program.flags, asArgument(context.entry)];
  return scriptBuild(context, {
    files,
    command: [...interpreter, ...args],
    byHand: { run: shellLine(["ruby", ...args]) },
  });
}

// Ruby's calls live on a stack of its own, of 1 MB.
function rubySettings({ stack }: Limits): Record<string, string> {
  const follows = stack > defaultLimits.stack || stack < MB;
  return follows ? { RUBY_THREAD_VM_STACK_SIZE: String(Math.min(stack, GB)) } : {};
}
