// The options with which a student's Java is compiled and started.
import { graderFolder } from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { namedSources } from "../sources.ts";
import { classPathOf, holdsClasses } from "./project.ts";
import { fewThreads } from "./runtime.ts";

export const classes = `${graderFolder}/classes`;

export const inUtf8 = ["file", "stdout", "stderr"].map((stream) => `-D${stream}.encoding=UTF-8`);

/** Starts one of our tools that run the compiler. */
export const compilerJvm = [
  ...["java", ...fewThreads, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"],
  ...["-Xms32m", "-Xss32m", ...inUtf8],
];

export interface Compilation {
  /** The entry, and the further sources that the assignment names. */
  sources: string[];
  /** For the compiler, which then writes to `classes`. */
  options: string[];
  /** Without `classes`. */
  classPath: string;
  /** Starts the program, once it has a class path and a main class. */
  jvm: string[];
  /** The commands that a student types, without the files and the main class. */
  byHand: { javac: string[]; java: string[] };
}

export function planCompilation(context: BuildContext): Compilation {
  const { entry, program } = context;
  const { compilerFlags, forJvm, libraries } = sortFlags(program.flags);
  const classPath = [...libraries, ...classPathOf(context)].join(":");
  const ownPath = classPath === "." ? [] : ["-cp", classPath];
  return {
    sources: namedSources(context).filter((path) => path === entry || holdsClasses(path)),
    options: [
      ...["-g", "-proc:none", "-Xprefer:source", "-cp", classPath, "-d", classes],
      // Otherwise a plug-in in a student's library would run inside the compiler.
      ...["-processorpath", classes],
      ...compilerFlags,
    ],
    classPath,
    jvm: ["java", ...inUtf8, ...forJvm],
    byHand: {
      javac: ["javac", "-d", ".", ...ownPath, ...compilerFlags],
      java: ["java", ...forJvm, ...ownPath],
    },
  };
}

/** A class path serves both the compiler and the JVM. */
export function sortFlags(
  flags: string[],
): Record<"compilerFlags" | "forJvm" | "libraries", string[]> {
  const namesPath = (flag = ""): boolean => /^(-cp|-classpath|--class-path)$/.test(flag);
  const rest = flags.filter((flag, at) => !namesPath(flag) && !namesPath(flags[at - 1]));
  return {
    compilerFlags: rest.filter((flag) => !flag.startsWith("-J")),
    forJvm: rest
      .filter((flag) => /^(-J|--enable-preview$)/.test(flag))
      .map((flag) => flag.replace(/^-J/, "")),
    libraries: flags.filter((_, at) => namesPath(flags[at - 1])),
  };
}
