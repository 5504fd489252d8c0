import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { codeOf } from "../../model/errors.ts";
import type { RunRequest } from "../../model/execution.ts";
import {
  type Entry,
  type FileTree,
  fileEntry,
  isExecutable,
  parentsOf,
  totalBytes,
} from "../../model/files.ts";

/** Brings back what the request asks for, and tells whether the program wrote past its limit. */
export function collectFiles(
  folder: string,
  given: FileTree,
  { collect = [], limits }: RunRequest,
): { files: FileTree; isFull: boolean } {
  const files = new Map<string, Entry>();
  const givenFolders = new Set([...given.keys()].flatMap(parentsOf));
  // Sizes are taken as they appear, so sparse files and hard links cannot flood the grader.
  let room = limits.disk + totalBytes(given);
  let isFull = false;

  const fits = (stats: Stats): boolean => {
    const size = stats.isFile() ? stats.size : 0;
    const hasRoom = size <= room;
    if (hasRoom) room -= size;
    else isFull = true;
    return hasRoom;
  };

  for (const [path, stats] of walk(join(folder, "work"))) {
    if (!fits(stats)) continue;
    const isWanted =
      collect === "changes"
        ? !givenFolders.has(path) || !stats.isDirectory()
        : stats.isFile() && collect.includes(path);
    const entry = isWanted ? readEntry(join(folder, "work", path), stats) : undefined;
    if (!entry || (collect === "changes" && isDeepStrictEqual(entry, given.get(path)))) continue;
    files.set(path, entry);
  }
  for (const [, stats] of walk(join(folder, "tmp"))) fits(stats);
  return { files, isFull };
}

/** Yields all but the folders that hold something. It follows no link. */
function* walk(root: string, path = ""): Generator<[string, Stats]> {
  const place = join(root, path);
  try {
    const stats = lstatSync(place);
    if (stats.isDirectory() && (stats.mode & 0o500) !== 0o500) chmodSync(place, 0o700);
    const names = stats.isDirectory() ? readdirSync(place) : [];
    if (names.length === 0 && path !== "") yield [path, stats];
    for (const name of names) yield* walk(root, join(path, name));
  } catch (error) {
    // The program removed its folder, nested it too deep, or used a name that is not UTF-8.
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENAMETOOLONG") throw error;
  }
}

function readEntry(place: string, stats: Stats): Entry | undefined {
  if (stats.isDirectory()) return { kind: "folder" };
  if (stats.isSymbolicLink()) return { kind: "link", target: readlinkSync(place) };
  if (!stats.isFile()) return undefined;
  if ((stats.mode & 0o400) === 0) chmodSync(place, 0o600);
  return fileEntry(readFileSync(place), isExecutable(stats.mode));
}
