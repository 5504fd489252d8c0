import { basename, dirname, extname } from "node:path";
import { UsageError } from "../support/errors.ts";
import { listOf } from "../support/text.ts";
import type { SourceFolder } from "./source-folder.ts";

export interface Pair {
  name: string;
  /** The path that the two files share, without an ending. */
  stem: string;
  input: string;
  answer: string;
}

/**
 * The inputs among `paths` with their answers, by folder. Every other file gets a notice.
 * `answerEndings` has the preferred one first.
 */
export function findPairs(
  source: SourceFolder,
  paths: readonly string[],
  answerEndings: readonly string[],
): Map<string, Pair[]> {
  const stemOf = (path: string): string => path.slice(0, path.length - extname(path).length);
  const endingOf = (path: string): string => extname(path).toLowerCase();
  const byName = new Map(paths.map((path) => [stemOf(path) + endingOf(path), path]));
  const unused = new Set(paths);
  const folders = new Map<string, Pair[]>();
  for (const input of paths.filter((path) => endingOf(path) === ".in")) {
    const stem = stemOf(input);
    const answer = answerEndings.map((ending) => byName.get(stem + ending)).find(Boolean);
    if (!answer) continue;
    unused.delete(input);
    unused.delete(answer);
    const pairs = folders.get(dirname(input)) ?? [];
    pairs.push({ name: basename(stem), stem, input, answer });
    folders.set(dirname(input), pairs);
  }
  const endings = listOf(answerEndings, "or");
  if (folders.size === 0) {
    const hint = "Name the suite's folder, and check the format.";
    throw new UsageError(`${source.at("")} holds no .in file with its ${endings}`, { hint });
  }
  for (const path of unused) {
    const isInput = endingOf(path) === ".in";
    source.leaveOut(
      path,
      isInput ? `it has no ${endings} file` : "it is no case's input or answer",
    );
  }
  return folders;
}
