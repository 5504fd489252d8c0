import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../host/cache.ts";
import { folderWith } from "../testing/folders.ts";
import { moduleAt, outputOf, referenceWith } from "../testing/references.ts";
import { AnswerCache } from "./answer-cache.ts";

beforeEach(() => void vi.stubEnv("XDG_CACHE_HOME", folderWith()));
afterEach(() => vi.unstubAllEnvs());

const logging = `import { readFile } from "node:fs/promises"; import { word } from "./word.ts";
console.log("load");
export default defineReference({
  async run({ stdin }) {
    console.log("run");
    if (stdin === "throw") throw new Error("no");
    return { stdout: word + (await readFile(__dirname + "/data.txt", "utf8")) + stdin };
  },
  generators: { numbers: fc.nat().map((n) => ({ stdin: String(n) })) },
});`;
const imports = { "word.ts": 'export const word = "a";', "data.txt": "1" };

/** Opens the reference, asks, and closes it. `log` tells what really ran. */
async function useOnce(path, inputs, options) {
  const log = [];
  const reference = moduleAt(path, { ...options, onPrint: (text) => log.push(text.trim()) });
  const { digest } = await reference.describe();
  await reference.generate("numbers", 1, 3);
  const outputs = await Promise.all(inputs.map((stdin) => outputOf(reference, stdin)));
  await reference.close();
  return { outputs, log, digest };
}

test("a warm run loads nothing, until an import or a data file changes", async () => {
  const path = referenceWith(logging, imports);
  expect(await useOnce(path, ["x", "x"])).toMatchObject({
    outputs: ["a1x", "a1x"],
    log: ["load", "run"],
  });
  const warm = await useOnce(path, ["x"]);
  expect(warm).toMatchObject({ outputs: ["a1x"], log: [] });
  writeFileSync(join(dirname(path), "data.txt"), "2");
  const newData = await useOnce(path, ["x"]);
  writeFileSync(join(dirname(path), "word.ts"), 'export const word = "b";');
  const newImport = await useOnce(path, ["x"]);
  expect([newData.outputs, newImport.outputs]).toEqual([["a2x"], ["b2x"]]);
  expect(new Set([warm.digest, newData.digest, newImport.digest]).size).toBe(3);
  expect(await useOnce(path, ["x"])).toEqual({ ...newImport, log: [] });
});

test("errors are asked again, and without the cache so is everything", async () => {
  const path = referenceWith(logging, imports);
  const { digest } = await useOnce(path, ["x", "throw"]);
  expect((await useOnce(path, ["x", "throw"])).log).toEqual(["load", "run"]);
  const copy = folderWith();
  cpSync(dirname(path), copy, { recursive: true });
  const uncached = await useOnce(join(copy, "ref.ts"), ["x", "x"], { cache: false });
  expect(uncached).toMatchObject({ log: ["load", "run", "run"], digest });
  expect(readdirSync(cacheFolder("answers"))).toHaveLength(1);
});

test("a reference that runs another program is asked on every run", async () => {
  const path = referenceWith(
    `import { execFileSync } from "node:child_process";
    export default { run: () => ({ stdout: execFileSync("cat", [__dirname + "/data"]) }) };`,
  );
  for (const data of ["1", "2"]) {
    writeFileSync(join(dirname(path), "data"), data);
    const reference = moduleAt(path);
    expect(await outputOf(reference)).toBe(data);
    await reference.close();
  }
});

test("two users of one cache keep each other's results", () => {
  const path = referenceWith("");
  const caches = [new AnswerCache(path), new AnswerCache(path)];
  for (const [index, cache] of caches.entries()) cache.set(`q${index}`, `a${index}`);
  for (const cache of caches) cache.save();
  const reopened = new AnswerCache(path);
  expect([reopened.get("q0"), reopened.get("q1")]).toEqual(["a0", "a1"]);
});

test("nothing is stored when the reference was edited during the run", () => {
  const path = referenceWith("");
  const cache = new AnswerCache(path);
  cache.noteRead([[path, "file of other content"]]);
  cache.set("q", "a");
  cache.save();
  expect(readdirSync(cacheFolder("answers"))).toEqual([]);
});

test("the cache drops what was used least, and survives a damaged file", () => {
  const limits = { referenceSize: 100, totalSize: 10_000, references: 2 };
  const paths = ["1", "2", "3"].map((body) => referenceWith(body));
  for (const path of paths) {
    const cache = new AnswerCache(path, limits);
    for (const question of "abcd") {
      cache.set(question, "x".repeat(29));
      cache.get("a");
    }
    expect([..."abcd"].filter((question) => cache.get(question))).toEqual(["a", "c", "d"]);
    cache.save();
  }
  const stored = readdirSync(cacheFolder("answers"));
  expect(stored).toHaveLength(2);
  for (const name of stored) writeFileSync(join(cacheFolder("answers"), name), "damaged");
  for (const path of paths) expect(new AnswerCache(path).get("a")).toBeUndefined();
});
