import { isUtf8 } from "node:buffer";
import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import type { Execution, RunRequest } from "../../model/execution.ts";
import {
  type Entry,
  type FileTree,
  fileEntry,
  isExecutable,
  parentsOf,
  totalBytes,
} from "../../model/files.ts";
import { codeOf } from "../../support/errors.ts";

type Collected = Pick<Execution, "files" | "removed" | "modes">;

/** As in the sandbox. It also keeps every path short enough to be written again. */
const mostDepth = 200;

/** Brings back what the request asks for, and tells whether the program wrote past its limit. */
export function collectFiles(
  folder: string,
  given: FileTree,
  { collect = [], limits }: RunRequest,
): Collected & { isFull: boolean } {
  // Sizes are taken as they appear, so sparse files and hard links cannot flood the grader.
  let room = limits.disk + totalBytes(given);
  let isFull = false;
  const fits = ([, stats]: [string, Stats]): boolean => {
    const size = stats.isFile() ? stats.size : 0;
    const hasRoom = size <= room;
    if (hasRoom) room -= size;
    else isFull = true;
    return hasRoom;
  };

  unlessDamaged(() => chmodSync(folder, 0o700));
  const work = join(folder, "work");
  const found = new Map([...walk(work)].filter(fits));
  for (const temporary of walk(join(folder, "tmp"))) fits(temporary);
  if (collect === "changes") return { ...changesIn(work, found, given), isFull };
  const files = new Map<string, Entry>();
  for (const path of collect) {
    const stats = found.get(path);
    const entry = stats?.isFile() && readEntry(join(work, path), stats);
    if (entry) files.set(path, entry);
  }
  return { files, isFull };
}

function changesIn(work: string, found: Map<string, Stats>, given: FileTree): Collected {
  const before = new Map<string, Entry>(given);
  for (const path of [...given.keys()].flatMap(parentsOf)) before.set(path, { kind: "folder" });
  const filled = new Set([...found.keys()].flatMap(parentsOf));
  const files = new Map<string, Entry>();
  const modes = new Map<string, number>();
  const kept = new Set<string>();
  for (const [path, stats] of found) {
    const entry = readEntry(join(work, path), stats);
    if (!entry) continue;
    const original = before.get(path);
    if (entry.kind === original?.kind) kept.add(path);
    if (!filled.has(path) && !isSame(entry, original)) files.set(path, entry);
    const mode = stats.mode & 0o777;
    const isUsual = mode === 0o755 || (mode === 0o644 && entry.kind === "file");
    if (!isUsual && entry.kind !== "link") modes.set(path, mode);
  }
  const removed = [...before.keys()].filter(
    (path) => !kept.has(path) && parentsOf(path).every((parent) => kept.has(parent)),
  );
  return { files, removed, modes };
}

function isSame(entry: Entry, original: Entry | undefined): boolean {
  if (entry.kind === "file" && original?.kind === "file") {
    return entry.executable === original.executable && entry.bytes.equals(original.bytes);
  }
  if (entry.kind === "link" && original?.kind === "link") return entry.target === original.target;
  return entry.kind === original?.kind;
}

/** Yields the files, links and folders below `root`. It follows no link. */
function* walk(root: string, path = "", depth = 0): Generator<[string, Stats]> {
  const place = join(root, path);
  const stats = unlessDamaged(() => lstatSync(place));
  if (!stats || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) return;
  if (path !== "") yield [path, stats];
  if (!stats.isDirectory() || depth >= mostDepth) return;
  const names = unlessDamaged(() => {
    if ((stats.mode & 0o500) !== 0o500) chmodSync(place, 0o700);
    return readdirSync(place);
  });
  for (const name of names ?? []) yield* walk(root, join(path, name), depth + 1);
}

function readEntry(place: string, stats: Stats): Entry | undefined {
  if (stats.isDirectory()) return { kind: "folder" };
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(place, "buffer");
    return isUtf8(target) ? { kind: "link", target: target.toString() } : undefined;
  }
  if ((stats.mode & 0o400) === 0) chmodSync(place, 0o600);
  return fileEntry(readFileSync(place), isExecutable(stats.mode));
}

/** The program may have removed or replaced its folder, or used a name that is too long or not UTF-8. */
function unlessDamaged<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(codeOf(error) ?? ""))
      return undefined;
    throw error;
  }
}
