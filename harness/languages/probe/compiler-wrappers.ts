import type { MemoryCheck } from "../../model/assignment.ts";
import { type FileTree, fileEntry, graderFolder } from "../../model/files.ts";
import { memoryCheckFlags } from "./memory-check.ts";

const folder = `${graderFolder}/bin`;
const compilers = ["cc", "c++", "gcc", "g++", "clang", "clang++"];

/**
 * Joins a memory check to a build that we did not write, be it a line or a Makefile: the compilers
 * that it finds first on its PATH are scripts that add our flags.
 */
export function compilerWrappers(check: MemoryCheck): { files: FileTree; prefix: string[] } {
  const flags = ["-g", "-no-pie", ...memoryCheckFlags(check)].join(" ");
  const script = `#!/bin/sh\nPATH=$CASEGRADE_PATH exec "\${0##*/}" "$@" ${flags} "-fdebug-prefix-map=$CASEGRADE_ROOT=."\n`;
  const setUp = `export CASEGRADE_PATH="$PATH" CASEGRADE_ROOT="$PWD" PATH="$PWD/${folder}:$PATH"; exec "$@"`;
  return {
    files: new Map(compilers.map((name) => [`${folder}/${name}`, fileEntry(script, true)])),
    prefix: ["sh", "-c", setUp, "sh"],
  };
}
