import { languageOf } from "../languages/languages.ts";
import type { Command } from "../model/assignment.ts";
import type { FileTree } from "../model/files.ts";
import { wordsOf } from "./commands.ts";

/** A file that a command names, that the student was to hand in, and that is not in `files`. */
export function absentFileIn(
  command: Command,
  files: FileTree,
  missing: readonly string[],
): string | undefined {
  const names = wordsOf(command).map((word) => word.replace(/^\.\//, ""));
  // A script may well make the source files that it names.
  const isSource = (name: string): boolean =>
    command.kind === "words" && !/^\/|=/.test(name) && languageOf(name) !== undefined;
  return names.find((name) => !files.has(name) && (missing.includes(name) || isSource(name)));
}
