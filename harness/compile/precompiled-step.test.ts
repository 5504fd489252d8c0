import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { cachePath } from "../host/cache.ts";
import { hasPrecompiled, storePrecompiled } from "../host/precompiled-files.ts";
import { succeeded } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";
import { newCache } from "../testing/caches.ts";
import { testWith } from "../testing/tools.ts";
import { stepsBeforeMaking } from "./precompiled-step.ts";
import { Toolbox } from "./toolbox.ts";

const test = testWith("bwrap");
const opened = [];

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", newCache());
});
afterEach(async () => {
  await Promise.all(opened.splice(0).map((sandbox) => sandbox.close()));
  vi.unstubAllEnvs();
});

/** A step that prints the precompiled file, which differs each time that it is made, or "plain". */
async function openGrader({ isolation = "sandbox", make = "head -c 8 /dev/urandom | od -x" } = {}) {
  const { sandbox } = await openSandbox({ jobs: 2, isolation });
  opened.push(sandbox);
  const recipe = { files: noFiles, command: ["sh", "-c", `${make} > made`], output: "made" };
  const precompiled = { recipe, variable: "FOLDER", isFinal: succeeded };
  const step = async (script = 'cat "$FOLDER/made" || printf plain', limits = {}) => {
    const tools = new Toolbox(sandbox).under({ ...defaultBuildLimits, ...limits });
    return `${(await tools.step(noFiles, { command: ["sh", "-c", script], precompiled })).stdout}`;
  };
  const untilDue = async () => {
    for (let count = 0; count < stepsBeforeMaking; count++) expect(await step()).toBe("plain");
    return step();
  };
  return { step, untilDue };
}

const storedFiles = () =>
  readdirSync(cachePath("precompiled")).map((name) => join(cachePath("precompiled", name), "made"));

test("a file is made once it pays, serves other graders, and is only used where it is safe", async () => {
  const mask = process.umask(0o077);
  const { step, untilDue } = await openGrader();
  const made = await untilDue().finally(() => process.umask(mask));
  expect(storedFiles().map((file) => readFileSync(file, "utf8"))).toEqual([made]);
  expect(await (await openGrader()).step()).toBe(made);

  const write = 'echo x > "$FOLDER/made" || touch "$FOLDER/../new" || cat "$FOLDER/made"';
  expect(await step(write)).toBe(made);
  expect(await step('[ -z "$FOLDER" ] && printf repeated')).toBe("repeated");
  expect(await step(undefined, { time: 2000 })).toBe("plain");
  expect(await (await openGrader({ isolation: "none" })).step()).toBe("plain");
  vi.stubEnv("CASEGRADE_PLAIN", "1");
  expect(await step()).toBe("plain");
});

test("a damaged file is made again, and a deleted cache costs only time", async () => {
  const { step, untilDue } = await openGrader();
  const made = await untilDue();
  expect(await step()).toBe(made);
  writeFileSync(storedFiles()[0], "x".repeat(made.length));
  expect(await step()).toBe("plain");
  expect(await untilDue()).toMatch(/^0000000/);
  rmSync(process.env.XDG_CACHE_HOME, { recursive: true });
  expect(await untilDue()).toMatch(/^(plain|0000000)/);
});

test("a recipe that fails leaves nothing, and the step runs all the same", async () => {
  const { step, untilDue } = await openGrader({ make: "false" });
  expect([await untilDue(), await step(), storedFiles()]).toEqual(["plain", "plain", []]);
});

test("the files that were used longest ago make room", async () => {
  const store = (letter) => storePrecompiled("a/made", Buffer.from(letter.repeat(10)), 25);
  const has = (name) => hasPrecompiled(name, "a/made");
  const [first, second] = [store("1"), store("2")];
  await new Promise((resolve) => setTimeout(resolve, 20));
  await has(first);
  const third = store("3");
  expect(await Promise.all([first, second, third].map(has))).toEqual([true, false, true]);
});
