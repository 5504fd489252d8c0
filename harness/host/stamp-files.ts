import { createHash } from "node:crypto";
import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { cacheRoot } from "./cache.ts";
import { namesIn, realPathOf } from "./paths.ts";

const entriesPerTurn = 500;

/**
 * A digest that changes with any file in these folders, apart from the `skipped` ones. It reads no
 * content, and lets other work go on, so a folder may be big.
 */
export async function stampOfFolders(
  folders: readonly string[],
  skipped: readonly string[],
  signal?: AbortSignal,
): Promise<string> {
  const hash = createHash("sha256");
  const left = new Set([...skipped, cacheRoot()].map(realPathOf));
  const pending = folders.map(realPathOf);
  for (let path = pending.pop(), seen = 1; path !== undefined; path = pending.pop(), seen++) {
    const stats = statsOf(path);
    // A folder's own times also change when something that is skipped is written there.
    hash.update(`${path}\0${stats?.isDirectory() ? stats.mode : stampOfFile(path, stats)}\0`);
    for (const name of stats?.isDirectory() ? namesIn(path) : []) {
      if (name !== "__pycache__" && !left.has(join(path, name))) pending.push(join(path, name));
    }
    if (seen % entriesPerTurn === 0) await setImmediate(undefined, { signal });
  }
  return hash.digest("hex");
}

/** Changes when the file is written or replaced, also by a copy that keeps the time. */
export function stampOfFile(path: string, stats = statsOf(path)): string {
  const target = stats?.isSymbolicLink() ? statsOf(realPathOf(path)) : undefined;
  return [stats, target]
    .map((each) => each && [each.ino, each.size, each.mtimeMs, each.ctimeMs])
    .join();
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
