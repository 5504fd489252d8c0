// The one part of the cache that the sandbox shows. Each file has a folder, named by its checksum, so
// that graders who make it at the same time never change a file that is in use.
import { createHash } from "node:crypto";
import { chmodSync, createReadStream, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { parentsOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { getOrMake, sumOf } from "../support/collections.ts";
import { cacheFolder, cachePath } from "./cache.ts";
import { namesIn, statOf } from "./paths.ts";
import { stampOfFile } from "./stamp-files.ts";
import { writeWhole } from "./write-whole.ts";

/** Where programs in the sandbox find the folder. */
export const precompiledInside = "/.precompiled";

/** A precompiled header of the C++ library takes 100 to 200 MB. */
const precompiledSize = 600 * MB;

const topic = "precompiled";
const algorithm = "sha1";

/** Gives nothing where the cache cannot be written. */
export function precompiledFolder(): string | undefined {
  try {
    const folder = cacheFolder(topic);
    // Root's programs run as another user. The folders above keep everyone else out.
    chmodSync(folder, 0o755);
    return folder;
  } catch {
    return undefined;
  }
}

/** Stores a file at `path` in a new folder, and gives that folder's name. Throws if it cannot. */
export function storePrecompiled(path: string, bytes: Buffer, size = precompiledSize): string {
  const root = precompiledFolder();
  if (!root || bytes.length > size) throw new Error(`The cache has no room for ${path}.`);
  makeRoom(root, size - bytes.length);
  const name = createHash(algorithm).update(bytes).digest("hex");
  const file = join(name, path);
  writeWhole(join(root, file), bytes);
  chmodSync(join(root, file), 0o644);
  for (const folder of parentsOf(file)) chmodSync(join(root, folder), 0o755);
  return name;
}

/** By each file's stamp, so that a grader reads it only once, and again when it changes. */
const checksums = new Map<string, Promise<string>>();

/** Whether the file is there and undamaged. Asking counts as a use. */
export async function hasPrecompiled(name: string, path: string): Promise<boolean> {
  const folder = cachePath(topic, name);
  const file = join(folder, path);
  try {
    utimesSync(folder, new Date(), new Date());
    const checksum = getOrMake(checksums, file + stampOfFile(file), () => checksumOf(file));
    return (await checksum) === name;
  } catch {
    return false;
  }
}

async function checksumOf(file: string): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(file, { highWaterMark: MB })) hash.update(chunk);
  return hash.digest("hex");
}

/** Removes the folders that were used longest ago. A compiler that has a file open keeps it. */
function makeRoom(root: string, size: number): void {
  const folders = namesIn(root).map((name) => ({
    path: join(root, name),
    usedAt: statOf(join(root, name))?.mtimeMs ?? 0,
  }));
  let total = 0;
  for (const { path } of folders.sort((a, b) => b.usedAt - a.usedAt)) {
    total += bytesIn(path);
    if (total > size) rmSync(path, { recursive: true, force: true });
  }
}

function bytesIn(path: string): number {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return sumOf(namesIn(path), (name) => bytesIn(join(path, name)));
}
