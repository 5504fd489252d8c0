import { readCache, writeCache } from "../../host/cache.ts";
import { succeeded } from "../../model/execution.ts";
import {
  bytesAt,
  type FileTree,
  graderFolder,
  noFiles,
  plainFiles,
  underFolder,
} from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { digestOf } from "../../support/digest.ts";
import { machineError, withAsset } from "../builds.ts";

const output = `${graderFolder}/own`;
const jdkHint = "A JDK of version 11 or later is needed, and `buildLimits` that javac can run in.";

export interface Jars {
  /** In the order of the class path. */
  paths: string[];
  /** Those of them that the assignment brings. */
  files: FileTree;
  /** Changes with those that the machine has. */
  stamp: string;
}

/**
 * Compiles some of our own assets, once on a machine, and gives the classes by their paths on a class
 * path. They are made for Java 11, so they stay valid when the JDK changes.
 */
export async function ownClasses(
  { sharedStep }: Tools,
  assets: string[],
  jars?: Jars,
): Promise<FileTree> {
  const sources = assets.reduce(withAsset, jars?.files ?? noFiles);
  const command = [
    ...["javac", "-J-XX:TieredStopAtLevel=1", "--release", "11", "-nowarn", "-proc:none"],
    ...(jars ? ["-cp", jars.paths.join(":")] : []),
    // The usual way to join strings takes a JVM tens of milliseconds to set up.
    ...["-XDstringConcat=inline", "-d", output, ...assets.map((name) => `${graderFolder}/${name}`)],
  ];
  const key = digestOf([sources, command, jars?.stamp]);
  const stored = readCache<FileTree>("java", key);
  if (stored) return stored;
  const step = await sharedStep(sources, { command, collect: "changes" });
  if (!succeeded(step)) {
    throw machineError("casegrade's own Java classes do not compile", step, jdkHint);
  }
  const classes = new Map(
    plainFiles(step.files)
      .filter(([path]) => path.startsWith(`${output}/`))
      .map(([path, file]) => [path.slice(output.length + 1), file]),
  );
  writeCache("java", key, classes);
  return classes;
}

/** `ownClasses` as one file, which is quicker to copy into each case's folder. */
export async function ownJar(tools: Tools, assets: string[]): Promise<Buffer> {
  const classes = underFolder(output, await ownClasses(tools, assets));
  const path = `${output}.jar`;
  // The JDK's `jar` may not be on the PATH. Without a manifest, the jar hides no resource.
  const command = ["java", "-m", "jdk.jartool/sun.tools.jar.Main", "cM0f", path, "-C", output, "."];
  const key = digestOf([classes, command]);
  const stored = readCache<Buffer>("java", key);
  if (stored) return stored;
  const step = await tools.sharedStep(classes, { command, collect: [path] });
  const jar = bytesAt(step.files, path);
  if (!succeeded(step) || !jar)
    throw machineError("casegrade's own Java classes cannot be packed", step, jdkHint);
  writeCache("java", key, jar);
  return jar;
}
