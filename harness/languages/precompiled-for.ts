import type { Command } from "../model/assignment.ts";
import { commandLine } from "../model/commands.ts";
import type { FileTree } from "../model/files.ts";
import type { Precompiled } from "../model/precompiled.ts";
import { precompiledHeader } from "./c/precompiled-header.ts";
import { archiveForJavac } from "./java/class-archive.ts";

/** For a `build` that is one call of a compiler, such as `javac *.java`. Of `make`, the flags are unknown. */
export function precompiledFor(build: Command, files: FileTree): Precompiled | undefined {
  const line = commandLine(build);
  if (!/^[\w *.,:=+/-]+$/.test(line)) return undefined;
  const words = line.split(/ +/);
  return precompiledHeader(words, files) ?? archiveForJavac(words);
}
