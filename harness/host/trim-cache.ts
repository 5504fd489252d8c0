import { appendFileSync, lstatSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { isExecutable } from "../model/files.ts";
import { GB, KB } from "../model/limits.ts";
import { namesIn } from "./paths.ts";

export const cacheSize = 1 * GB;

/** Sizes are rounded up to this, which also bounds the number of entries that a trim looks at. */
const blockSize = 64 * KB;

/**
 * Keeps the entries in `root`'s topics within `size`. Looking at all of them is slow, so it is done
 * only when a sixteenth of that has been written, and makes room for the next sixteenth.
 */
export function noteWritten(root: string, bytes: number, size = cacheSize): void {
  // It has a byte for each block. Appending needs no lock, however many graders write.
  const tally = join(root, "written");
  const room = size / 16;
  appendFileSync(tally, Buffer.alloc(blocksOf(bytes)), { mode: 0o600 });
  if (statSync(tally).size * blockSize < room) return;
  truncateSync(tally);
  trim(root, size - room);
}

/** Whoever reads an entry that is removed meanwhile has either all of it or a miss. */
function trim(root: string, size: number): void {
  const entries = namesIn(root)
    .flatMap((topic) => namesIn(join(root, topic)).map((key) => join(root, topic, key)))
    .flatMap((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      // A folder has an owner that bounds it, and a program may be about to start from its place.
      const isRemovable = stats?.isFile() && !isExecutable(stats.mode);
      return stats && isRemovable ? { path, usedAt: stats.mtimeMs, bytes: stats.size } : [];
    });
  let total = 0;
  for (const { path, bytes } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
    total += blocksOf(bytes) * blockSize;
    if (total > size) rmSync(path, { force: true });
  }
}

function blocksOf(bytes: number): number {
  return Math.ceil(bytes / blockSize);
}
