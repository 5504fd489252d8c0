import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { passes } from "../testing/imports.ts";

const pairs = {
  "tests/2.in": "\ufeffa\r\n",
  "tests/2.out": "a \r\n",
  "tests/10.in": "b\n",
  "tests/10.out": "B\n",
};

test("imported pairs grade a source file of any name at once", async () => {
  const echo = 'process.stdout.write(require("fs").readFileSync(0));';
  const cwd = folderWith({ ...pairs, "tests/lone.in": "", "my work.js": echo });
  symlinkSync("../my work.js", join(cwd, "tests/lone.out"));
  const { exitCode, stdout, stderr } = await casegrade(
    ["import", "pairs", "tests", "--out", "hw 1"],
    { cwd },
  );
  expect(exitCode).toBe(0);
  expect(stdout).toContain("casegrade test 'hw 1' SUBMISSION");
  expect(stderr).toMatch(/lone.out: .* a link out of .*\n.*lone.in: .* has no .out/);
  expect(readFileSync(join(cwd, "hw 1/data/2.in"), "utf8")).toBe(pairs["tests/2.in"]);
  expect(passes((await gradeToJson("hw 1", "my work.js", [], { cwd })).report)).toEqual([
    true,
    false,
  ]);
});

test("--build and --run are the assignment's commands", async () => {
  const cwd = folderWith({ ...pairs, "work/source": "cat" });
  const flags = ["--out", "hw", "--build", "cp source built", "--run", "sh built"];
  await casegrade(["import", "pairs", "tests/2.in", ...flags], { cwd });
  expect(passes((await gradeToJson("hw", "work", [], { cwd })).report)).toEqual([true, false]);
});

test.each([
  [["pairs", "tests", "--out", "tests"], "tests already exists"],
  [["pairs", "tests", "--out", "hw", "--build", "make"], "--run must say"],
  [["kattis", "tests", "--out", "hw"], "holds no data folder"],
  [["classroom", "tests", "--out", "hw", "--run", "a"], "has its own commands"],
])("import %j writes nothing", async (args, cause) => {
  const cwd = folderWith(pairs);
  const { exitCode, stderr } = await casegrade(["import", ...args], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(readdirSync(cwd, { recursive: true })).toHaveLength(5);
});
