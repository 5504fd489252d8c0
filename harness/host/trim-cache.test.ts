import { existsSync, readdirSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MB } from "../model/limits.ts";
import { folderWith } from "../testing/folders.ts";
import { cacheFolder, cachePath, readCache, writeCache, writeCacheBytes } from "./cache.ts";
import { cacheSize } from "./trim-cache.ts";

beforeEach(() => void vi.stubEnv("XDG_CACHE_HOME", folderWith()));
afterEach(() => void vi.unstubAllEnvs());

/** An entry that takes no room on the disk, last used `at` seconds after 1970. */
function plant(topic, key, bytes, at, mode = 0o600) {
  const path = join(cacheFolder(topic), key);
  writeFileSync(path, "", { mode });
  truncateSync(path, bytes);
  utimesSync(path, at, at);
  return path;
}

test("a full cache loses what was used longest ago, whatever its topic", () => {
  writeCache("yaml", "read", 1);
  writeCache("yaml", "unread", 1);
  for (const key of ["read", "unread"]) utimesSync(cachePath("yaml", key), 1, 1);
  for (const at of [2, 3, 4, 5, 6]) plant("builds", `at-${at}`, cacheSize / 4, at);
  const inUse = [plant("supervisor", "a", MB, 1, 0o700), plant("workers/host", "a", MB, 1)];
  readCache("yaml", "read");

  writeCache("other", "small", 1);
  expect(readdirSync(cachePath("builds"))).toHaveLength(5);
  writeCacheBytes("other", "large", Buffer.alloc(cacheSize / 16));
  expect(readdirSync(cachePath("builds"))).toEqual(["at-4", "at-5", "at-6"]);
  expect(readdirSync(cachePath("yaml"))).toEqual(["read"]);
  expect(inUse.filter(existsSync)).toEqual(inUse);
});
