import { readSync } from "node:fs";
import type { ReadAt } from "../../archives/zip-entry.ts";

/** Reads by position, so any number of readers can share the descriptor. */
export function readerOf(file: number): ReadAt {
  return (offset, length) => {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length) {
      const read = readSync(file, bytes, filled, length - filled, offset + filled);
      if (read === 0) break;
      filled += read;
    }
    return bytes.subarray(0, filled);
  };
}
