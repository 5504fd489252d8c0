import { type Execution, succeeded } from "../../model/execution.ts";
import { type FileTree, graderFolder, overlay } from "../../model/files.ts";
import type {
  Build,
  BuildContext,
  FailedBuild,
  Language,
  LibraryKind,
  Tools,
} from "../../model/language.ts";
import { linesWith } from "../../support/text.ts";
import { scriptBuild, shellLine, withAsset } from "../builds.ts";
import { type Frame, framesIn, ownLines } from "../frames.ts";
import { asArgument, hasExtension, namedSources, withCleanSources } from "../sources.ts";
import { calls } from "./calls.ts";
import { constructs } from "./rules/constructs.ts";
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
  constructs,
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
  checkSyntax,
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

async function prepare(
  paths: string[],
  written: FileTree,
  tools: Tools,
): Promise<FailedBuild | { status: "prepared"; files: FileTree; step: Execution }> {
  const files = withCleanSources(written, [...javascript.extensions, ...typescript.extensions]);
  const step = await tools.step(withAsset(files, tool), {
    command: ["node", `${graderFolder}/${tool}`, ...paths],
    collect: "changes",
  });
  if (succeeded(step)) return { status: "prepared", files, step };
  const checks = paths.map((path) => shellLine([...startOf(path, "--check"), asArgument(path)]));
  return { status: "failed", step, byHand: checks.join(" && ") };
}

async function checkSyntax(
  paths: string[],
  files: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  const prepared = await prepare(paths, files, tools);
  return prepared.status === "failed" ? prepared : undefined;
}

async function build(context: BuildContext): Promise<Build> {
  const { entry, program } = context;
  const prepared = await prepare(namedSources(context), context.files, context);
  if (prepared.status === "failed") return prepared;
  const { files, step } = prepared;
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
