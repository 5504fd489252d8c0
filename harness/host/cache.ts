import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { parentsOf } from "../model/files.ts";
import { userFolder } from "./paths.ts";
import { noteWritten } from "./trim-cache.ts";
import { writeWhole } from "./write-whole.ts";

// Raised when what is stored changes shape. Entries of other versions are simply not found.
const cacheVersion = "v1";

/** Holds the reference's answers, so it is private to its user and hidden from the sandbox. */
export function cacheRoot(): string {
  return userFolder("XDG_CACHE_HOME", ".cache");
}

export function cachePath(topic: string, key = ""): string {
  return join(cacheRoot(), cacheVersion, topic, key);
}

export function cacheFolder(topic: string): string {
  const folder = cachePath(topic);
  const make = (): unknown => mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    make();
  } catch {
    // Something that is no folder may be in the way.
    for (const part of [...parentsOf(topic), "", topic].sort().map((each) => cachePath(each))) {
      if (lstatSync(part, { throwIfNoEntry: false })?.isFile()) rmSync(part);
    }
    make();
  }
  return folder;
}

/** A missing or damaged entry is a miss. */
export function readCache<T>(topic: string, key: string): T | undefined {
  const bytes = readCacheBytes(topic, key);
  try {
    return bytes && (deserialize(bytes) as T);
  } catch {
    // A later version of Node wrote it.
    return undefined;
  }
}

/** Takes what `structuredClone` takes. */
export function writeCache(topic: string, key: string, value: unknown): void {
  try {
    writeCacheBytes(topic, key, serialize(value));
  } catch {
    // A cache that is read-only or full costs time, and nothing else.
  }
}

export function readCacheBytes(topic: string, key: string): Buffer | undefined {
  try {
    const path = cachePath(topic, key);
    const stored = readFileSync(path);
    markUsed(path);
    const bytes = stored.subarray(0, -checksumSize);
    return checksumOf(key, bytes).equals(stored.subarray(-checksumSize)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** The checksum comes last, so that a program can be run where it is stored. */
export function writeCacheBytes(topic: string, key: string, bytes: Buffer, mode = 0o600): void {
  const path = join(cacheFolder(topic), key);
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { recursive: true });
  writeWhole(path, Buffer.concat([bytes, checksumOf(key, bytes)]), mode);
  noteWritten(cachePath(""), bytes.length + checksumSize);
}

// Many file systems keep no time of access, so the time of change stands for it.
function markUsed(path: string): void {
  try {
    const now = new Date();
    utimesSync(path, now, now);
  } catch {
    // A read-only cache still serves.
  }
}

const checksumSize = 20;

// It finds accidents, not forgeries, and SHA-1 is the fastest hash that is loaded at every start.
// The key counts too, so that one entry cannot pass for another.
function checksumOf(key: string, bytes: Buffer): Buffer {
  return createHash("sha1").update(key).update(bytes).digest();
}
