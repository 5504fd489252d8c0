import { succeeded } from "../model/execution.ts";
import { graderFolder, overlay, parentsOf } from "../model/files.ts";
import type { Build, BuildContext, Language } from "../model/language.ts";
import { shellLine } from "./builds.ts";
import { type Frame, framesIn, ownLines } from "./frames.ts";
import { scriptBuild } from "./scripts.ts";
import { asArgument, namedSources, siblingSources, withCleanSources } from "./sources.ts";
import { withAsset } from "./with-asset.ts";

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  tools: ["javac", "java"],
  debianPackage: "default-jdk-headless",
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

// Left alone, the JVM sizes its threads and its heap by the machine, and not by the case's limits.
const jvm = [
  "java",
  "-XX:+UseSerialGC",
  "-XX:ActiveProcessorCount=2",
  "-XX:-UsePerfData",
  "-Xms32m",
  "-Xss32m",
  ...["file", "stdout", "stderr"].map((stream) => `-D${stream}.encoding=UTF-8`),
];

async function build(context: BuildContext): Promise<Build> {
  const { entry, program } = context;
  const compilerFlags = program.flags.filter((flag) => !flag.startsWith("-J"));
  const jvmFlags = program.flags.filter((flag) => flag.startsWith("-J")).map((f) => f.slice(2));
  const sources = namedSources(context);
  // Any folder above the entry may be the root of its packages.
  const options = ["-sourcepath", [...parentsOf(entry).reverse(), "."].join(":"), ...compilerFlags];
  const step = await context.step(withAsset(withCleanSources(context.files, [".java"]), tool), {
    command: [
      ...[...jvm, "-XX:TieredStopAtLevel=1", "-cp", graderFolder, `${graderFolder}/${tool}`],
      ...[...sources, "--", ...siblingSources(context, java.extensions), "--"],
      ...["-g", "-proc:none", "-encoding", "UTF-8", "-cp", classes, "-d", classes, ...options],
    ],
    collect: "changes",
  });
  const javac = shellLine(["javac", "-d", ".", ...options, ...sources.map(asArgument)]);
  if (!succeeded(step)) return { status: "failed", step, byHand: javac };
  const mainClass = step.stdout.toString();
  return scriptBuild(context, {
    files: overlay(context.files, step.files),
    command: [...jvm, "-Xmx384m", ...jvmFlags, "-cp", classes, mainClass],
    byHand: {
      build: javac,
      run: shellLine(["java", ...jvmFlags, mainClass]),
    },
  });
}

// A Java frame has its file's name without the folder, which the package and custom suggest.
function withLikelyPath(frame: Frame, isOwn: (file: string) => boolean): Frame {
  const inPackage = [...(frame.type ?? "").split(".").slice(0, -1), frame.file].join("/");
  const paths = ["src/main/java", "src"].map((root) => `${root}/${inPackage}`);
  return { ...frame, file: paths.find((path) => isOwn(path)) ?? inPackage };
}
