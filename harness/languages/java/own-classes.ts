import { readCache, writeCache } from "../../host/cache.ts";
import { succeeded } from "../../model/execution.ts";
import { type FileTree, graderFolder, noFiles, plainFiles } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import { digestOf } from "../../support/digest.ts";
import { machineError, withAsset } from "../builds.ts";

const output = `${graderFolder}/own`;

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
    const hint = "A JDK of version 11 or later is needed, and `buildLimits` that javac can run in.";
    throw machineError("casegrade's own Java classes do not compile", step, hint);
  }
  const classes = new Map(
    plainFiles(step.files)
      .filter(([path]) => path.startsWith(`${output}/`))
      .map(([path, file]) => [path.slice(output.length + 1), file]),
  );
  writeCache("java", key, classes);
  return classes;
}
