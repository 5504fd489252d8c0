import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newCache } from "../testing/caches.ts";
import { gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { cachePath, readCache, writeCache } from "./cache.ts";

beforeEach(() => void vi.stubEnv("XDG_CACHE_HOME", folderWith()));
afterEach(() => void vi.unstubAllEnvs());

test("an entry with any byte changed, or cut anywhere, is a miss", () => {
  writeCache("topic", "key", { answer: "42" });
  const path = cachePath("topic", "key");
  const stored = readFileSync(path);
  for (const [at, byte] of stored.entries()) {
    for (const damaged of [
      Buffer.from(stored).fill(byte ^ 1, at, at + 1),
      stored.subarray(0, at),
    ]) {
      writeFileSync(path, damaged);
      expect(readCache("topic", "key")).toBeUndefined();
    }
  }
});

test("an entry does not pass for another", () => {
  writeCache("topic", "one", 1);
  copyFileSync(cachePath("topic", "one"), cachePath("topic", "two"));
  expect([readCache("topic", "one"), readCache("topic", "two")]).toEqual([1, undefined]);
});

test("what is in an entry's way is replaced", () => {
  mkdirSync(join(cachePath("topic", "key"), "inside"), { recursive: true });
  writeFileSync(cachePath("other"), "");
  for (const topic of ["topic", "other"]) {
    writeCache(topic, "key", 1);
    expect(readCache(topic, "key")).toBe(1);
  }
});

test("the command gives the same result from a damaged cache, and repairs it", async () => {
  vi.stubEnv("XDG_CACHE_HOME", newCache());
  const assignment = folderWith({
    "assignment.yaml": "reference: reference.mjs\nrun: echo right answer\ncases: [{ name: a }]",
    "reference.mjs": 'export default { run: () => ({ stdout: "right answer\\n" }) };',
  });
  const result = async () => {
    const { report, stderr } = await gradeToJson(assignment, folderWith({ a: "" }));
    return [report?.status, report?.isolation, stderr];
  };
  const sound = await result();
  expect(sound[0]).toBe("passed");
  const entries = readdirSync(cachePath(""), { recursive: true })
    .map((name) => cachePath(name))
    .filter((path) => statSync(path).isFile());
  const damage = (bytes: Buffer, path: string): Buffer => {
    if (path.includes("/supervisor/")) return Buffer.alloc(0);
    if (path.includes("/code/")) return bytes.fill(0, 8192, 12288);
    return Buffer.from(
      bytes.toString("latin1").replace(/right|usr/, (word) => word.toUpperCase()),
      "latin1",
    );
  };
  const damaged = entries.map((path) => damage(readFileSync(path), path));
  for (const [at, path] of entries.entries()) writeFileSync(path, damaged[at]);
  expect(await result()).toEqual(sound);
  expect(entries.filter((path, at) => readFileSync(path).equals(damaged[at]))).toEqual([]);

  for (const path of entries) chmodSync(path, 0o600);
  expect(await result()).toEqual(sound);
});
