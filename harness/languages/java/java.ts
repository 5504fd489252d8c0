import { succeeded } from "../../model/execution.ts";
import { overlay } from "../../model/files.ts";
import type { Build, BuildContext, Language } from "../../model/language.ts";
import { scriptBuild, shellLine } from "../builds.ts";
import { type Frame, framesIn, ownLines } from "../frames.ts";
import { asArgument } from "../sources.ts";
import { calls } from "./calls/dialect.ts";
import { classes, planCompilation } from "./compilation.ts";
import { compileWith } from "./compile-step.ts";
import { otherSources } from "./project.ts";
import { checkSyntax } from "./rules/check-syntax.ts";
import { constructs } from "./rules/constructs.ts";
import { jvmWrappers } from "./runtime.ts";
import { shortRun } from "./short-run.ts";

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  grammar: "java",
  constructs,
  tools: ["javac", "java"],
  debianPackage: "default-jdk-headless",
  needsMain: true,
  calls,
  runtime: {
    sign: /\.(java|class|jar|kts?|scala|groovy|clj)$|^javac?$/,
    wrappers: jvmWrappers,
    shortRun,
    startUpMs: 500,
  },
  build,
  checkSyntax,
  readTrace(stderr, isOwn) {
    const rootCause = stderr.slice(Math.max(0, stderr.lastIndexOf("\nCaused by: ")));
    const frames = [...framesIn(rootCause, framePattern), ...framesIn(stderr, framePattern)];
    return ownLines(
      frames.map((frame) => withLikelyPath(frame, isOwn)),
      isOwn,
    );
  },
  ranOutOfMemory: (stderr) => /java\.lang\.OutOfMemoryError(?!: unable to create)/.test(stderr),
};

// A frame of the JDK's own starts with its module and a slash, and so does not match.
const framePattern = /^\tat (?<type>[^\s/(]+)\.(?<name>[^\s./(]+)\((?<file>.+):(?<line>\d+)\)$/;

async function build(context: BuildContext): Promise<Build> {
  if (context.program.isCalled) return (await import("./calls/build.ts")).buildForCalls(context);
  const plan = planCompilation(context);
  const args = [...plan.sources, "--", ...otherSources(context), "--", ...plan.options];
  const step = await compileWith(context, "CompileJava", args);
  if (!succeeded(step)) return { status: "failed", step };
  const [mainClass = "", ...compiled] = step.stdout.toString().split("\0").slice(0, -1);
  return scriptBuild(context, {
    files: overlay(context.files, step.files),
    command: [...plan.jvm, "-cp", `${classes}:${plan.classPath}`, mainClass],
    byHand: {
      build: shellLine([...plan.byHand.javac, ...compiled.map(asArgument)]),
      run: shellLine([...plan.byHand.java, mainClass]),
    },
  });
}

// A Java frame has its file's name without the folder, which the package and custom suggest.
function withLikelyPath(frame: Frame, isOwn: (file: string) => boolean): Frame {
  const inPackage = [...(frame.type ?? "").split(".").slice(0, -1), frame.file].join("/");
  const paths = ["src/main/java", "src"].map((root) => `${root}/${inPackage}`);
  return { ...frame, file: paths.find((path) => isOwn(path)) ?? inPackage };
}
