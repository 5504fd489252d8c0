import { posix } from "node:path";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
  type Input,
} from "../../model/assignment.ts";
import { bytesAt, type FileTree, filterTree } from "../../model/files.ts";

/** The names under any case's `expect.files`: what the assignment tells programs to write. */
export function outputNames(assignment: Assignment): string[] {
  const names = comparedRunsOf(casesOf(assignment)).flatMap(({ expect }) =>
    Object.keys(expect?.files ?? {}),
  );
  return [...new Set(names)].sort();
}

/**
 * Of the files that the reference wrote, those that a right program must write too. Any other may
 * be a log or a scratch file of its own.
 */
export function heldFiles(
  written: FileTree,
  task: ComparedRun,
  input: Input,
  outputs: readonly string[],
): FileTree {
  if (written.size === 0) return written;
  const named = namedFiles(task, input, outputs);
  return filterTree(written, (path) => named.has(path) && bytesAt(written, path) !== undefined);
}

/** All that may be the name of a file which this run is meant to write. */
export function namedFiles(
  { run, env }: ComparedRun,
  input: Input,
  outputs: readonly string[],
): Set<string> {
  const words = [
    ...input.args,
    ...Object.values(env),
    ...(run?.kind === "words" ? run.words.slice(1) : []),
  ];
  return new Set([
    ...outputs,
    ...input.files.keys(),
    ...words.flatMap((word) => [word, word.replace(/^[^=]*=/, "")].map(posix.normalize)),
  ]);
}
