// The JVM maps an archive of the compiler's classes in much less time than it takes to load them.
// A student's program never gets one: it would change the hash codes of objects, and so the order
// of a HashSet, between one run and the next.
import { graderFolder, treeOf } from "../../model/files.ts";
import type { Precompiled } from "../../model/precompiled.ts";
import { withAsset } from "../builds.ts";
import { archiveFile, archiveVariable } from "./runtime.ts";

const tool = "CompileJava.java";

// Started from its source, our tool is first compiled, and then compiles a program itself.
const script = `java -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=loaded ${graderFolder}/${tool} Main.java -- -- -g -d out &&
exec java -Xshare:dump -XX:SharedClassListFile=loaded -XX:SharedArchiveFile=${archiveFile}`;

const sample = `class Main {
  enum Suit { HEARTS }
  public static void main(String[] args) {
    switch (Suit.valueOf(args[0])) { case HEARTS: System.out.println("Hearts: " + args.length); }
  }
}`;

/** For a step that starts `compilerJvm` or javac, and no other JVM. */
export function compilerArchive(): Precompiled {
  const files = withAsset(treeOf({ "Main.java": sample }), tool);
  return {
    recipe: { files, command: ["sh", "-c", script], output: archiveFile },
    variable: archiveVariable,
    // The JVM ignores an archive that does not fit. Only a crash can be the archive's doing.
    isFinal: ({ ending }) => ending.kind === "exited" && ending.code <= 1,
  };
}

/** For a command of the assignment's. With -J, it may choose a JVM that the archive does not fit. */
export function archiveForJavac([program, ...words]: readonly string[]): Precompiled | undefined {
  const isUsual = program === "javac" && !words.some((word) => word.startsWith("-J"));
  return isUsual ? compilerArchive() : undefined;
}
