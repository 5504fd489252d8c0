import { succeeded } from "../../model/execution.ts";
import { graderFolder, overlay } from "../../model/files.ts";
import type { Build, BuildContext, Language, LibraryKind } from "../../model/language.ts";
import { linesWith } from "../../support/text.ts";
import { scriptBuild, shellLine, withAsset } from "../builds.ts";
import { type Frame, framesIn, ownLines } from "../frames.ts";
import { asArgument, hasExtension, namedSources, withCleanSources } from "../sources.ts";
import { calls } from "./calls.ts";
import { nodeWrappers } from "./runtime.ts";

const packages: LibraryKind = {
  noun: "Node package",
  complaint: /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)/,
  isOfSystem: false,
  isAskedFor: (name, text) =>
    [`"${name}"`, `'${name}'`].some((each) =>
      linesWith(text, /\b(require|from|import)\b.*/g).includes(each),
    ),
  files: (name) => [`node_modules/${name}/package.json`],
  load: (name) => ["node", "-e", "require.resolve(process.argv[1])", name],
};

export const javascript: Language = {
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  grammar: "javascript",
  tools: ["node"],
  debianPackage: "nodejs",
  needsMain: false,
  calls,
  runtime: {
    sign: /\.[cm]?[jt]s$|^(node|nodejs|npm|npx)$/,
    wrappers: nodeWrappers,
    startUpMs: 150,
  },
  libraries: [packages],
  build,
  readTrace: (stderr, isOwn) => ownLines(framesIn(stderr, framePattern).map(withPlainPath), isOwn),
  ranOutOfMemory: (stderr) => stderr.includes("JavaScript heap out of memory"),
};

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  grammar: "typescript",
};

const framePattern =
  /^ +at (?:async )?(?:(?:Object\.<anonymous>|(?<name>.+?)) \()?(?<file>.+):(?<line>\d+):\d+\)?(?: \{)?$/;

const tool = "prepare-node.cjs";

async function build(context: BuildContext): Promise<Build> {
  const { entry, program } = context;
  const extensions = [...javascript.extensions, ...typescript.extensions];
  const files = withCleanSources(context.files, extensions);
  const step = await context.step(withAsset(files, tool), {
    command: ["node", `${graderFolder}/${tool}`, ...namedSources(context)],
    collect: "changes",
  });
  if (!succeeded(step)) {
    const checks = namedSources(context).map((path) =>
      shellLine([...startOf(path, "--check"), asArgument(path)]),
    );
    return { status: "failed", step, byHand: checks.join(" && ") };
  }
  return scriptBuild(context, {
    files: overlay(files, step.files),
    // Node's warnings, as about a package.json without a "type", are no output of the program's.
    command: ["node", "--no-warnings", ...program.flags, asArgument(step.stdout.toString())],
    byHand: { run: shellLine([...startOf(entry), ...program.flags, asArgument(entry)]) },
  });
}

/** How a student starts a file by hand. */
function startOf(path: string, ...nodeFlags: string[]): string[] {
  return hasExtension(path, typescript.extensions) ? ["npx", "tsx"] : ["node", ...nodeFlags];
}

// ES modules are named by URL, and so is transpiled TypeScript.
function withPlainPath(frame: Frame): Frame {
  const { file = "" } = frame;
  if (file.startsWith("node:")) return {};
  try {
    return { ...frame, file: decodeURIComponent(file) };
  } catch {
    return frame;
  }
}
