import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { userFolder } from "./paths.ts";
import { writeWhole } from "./write-whole.ts";

// Raised when what is stored changes shape. Entries of other versions are simply not found.
const cacheVersion = "v1";

/** Holds the reference's answers, so it is private to its user and hidden from the sandbox. */
export function cacheRoot(): string {
  return userFolder("XDG_CACHE_HOME", ".cache");
}

export function cacheFolder(topic: string): string {
  const folder = join(cacheRoot(), cacheVersion, topic);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A missing or damaged entry is a miss. */
export function readCache<T>(topic: string, key: string): T | undefined {
  try {
    return deserialize(readFileSync(join(cacheRoot(), cacheVersion, topic, key))) as T;
  } catch {
    return undefined;
  }
}

/** Takes what `structuredClone` takes. */
export function writeCache(topic: string, key: string, value: unknown): void {
  try {
    writeWhole(join(cacheFolder(topic), key), serialize(value), 0o600);
  } catch {
    // A cache that is read-only or full costs time, and nothing else.
  }
}
