import { succeeded } from "../../model/execution.ts";
import { graderFolder, overlay } from "../../model/files.ts";
import type { Build, BuildContext, Language } from "../../model/language.ts";
import { scriptBuild, shellLine, withAsset } from "../builds.ts";
import { type Frame, framesIn, ownLines } from "../frames.ts";
import { asArgument, namedSources, withCleanSources } from "../sources.ts";
import { classPathOf, holdsClasses, otherSources } from "./project.ts";
import { fewThreads, jvmWrappers } from "./runtime.ts";

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  tools: ["javac", "java"],
  debianPackage: "default-jdk-headless",
  needsMain: true,
  runtime: { sign: /\.(java|class|jar|kts?|scala|groovy|clj)$|^javac?$/, wrappers: jvmWrappers },
  build,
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

const tool = "CompileJava.java";
const classes = `${graderFolder}/classes`;

const inUtf8 = ["file", "stdout", "stderr"].map((stream) => `-D${stream}.encoding=UTF-8`);
const compilerJvm = [
  ...["java", ...fewThreads, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"],
  ...["-Xms32m", "-Xss32m", ...inUtf8],
];

async function build(context: BuildContext): Promise<Build> {
  const { entry, program } = context;
  const { compilerFlags, jvmFlags, libraries } = sortFlags(program.flags);
  const sources = namedSources(context).filter((path) => path === entry || holdsClasses(path));
  const classPath = [...libraries, ...classPathOf(context)].join(":");
  const step = await context.step(withAsset(withCleanSources(context.files, [".java"]), tool), {
    command: [
      ...[...compilerJvm, "-cp", graderFolder, `${graderFolder}/${tool}`],
      ...[...sources, "--", ...otherSources(context), "--"],
      ...["-g", "-proc:none", "-Xprefer:source", "-cp", classPath, "-d", classes],
      // Otherwise a plug-in in a student's library would run inside the compiler.
      ...["-processorpath", classes],
      ...compilerFlags,
    ],
    collect: "changes",
  });
  if (!succeeded(step)) return { status: "failed", step };
  const [mainClass = "", ...compiled] = step.stdout.toString().split("\0").slice(0, -1);
  const ownPath = classPath === "." ? [] : ["-cp", classPath];
  const previews = compilerFlags.filter((flag) => flag === "--enable-preview");
  const forJvm = [...previews, ...jvmFlags];
  const javac = ["javac", "-d", ".", ...ownPath, ...compilerFlags];
  return scriptBuild(context, {
    files: overlay(context.files, step.files),
    command: ["java", ...inUtf8, ...forJvm, "-cp", `${classes}:${classPath}`, mainClass],
    byHand: {
      build: shellLine([...javac, ...compiled.map(asArgument)]),
      run: shellLine(["java", ...forJvm, ...ownPath, mainClass]),
    },
  });
}

/** A class path serves both the compiler and the JVM. */
function sortFlags(flags: string[]): Record<"compilerFlags" | "jvmFlags" | "libraries", string[]> {
  const namesPath = (flag = ""): boolean => /^(-cp|-classpath|--class-path)$/.test(flag);
  const rest = flags.filter((flag, at) => !namesPath(flag) && !namesPath(flags[at - 1]));
  return {
    compilerFlags: rest.filter((flag) => !flag.startsWith("-J")),
    jvmFlags: rest.filter((flag) => flag.startsWith("-J")).map((flag) => flag.slice(2)),
    libraries: flags.filter((_, at) => namesPath(flags[at - 1])),
  };
}

// A Java frame has its file's name without the folder, which the package and custom suggest.
function withLikelyPath(frame: Frame, isOwn: (file: string) => boolean): Frame {
  const inPackage = [...(frame.type ?? "").split(".").slice(0, -1), frame.file].join("/");
  const paths = ["src/main/java", "src"].map((root) => `${root}/${inPackage}`);
  return { ...frame, file: paths.find((path) => isOwn(path)) ?? inPackage };
}
