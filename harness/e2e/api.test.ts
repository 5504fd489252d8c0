import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { folderWith } from "../testing/folders.ts";

const files = {
  "package.json": '{ "type": "module" }',
  "echo/ref.ts": "export default { run: ({ args }) => ({ stdout: args[0] + '\\n' }) };",
  "echo/assignment.yaml": `reference: ref.ts
run: sh main.sh
groups:
  - { name: words, cases: [{ name: cat, args: [cat] }, { name: dog, args: [dog] }] }
  - { name: extra, bonus: true, feedback: none, cases: [{ name: emu, args: [emu] }] }
`,
  "broken/assignment.yaml":
    "run: no-such-tool\ncases: [{ name: a, bonus: true, expect: { stdout: a } }]",
  "no-emu/main.sh": "echo $1 | tr u x",
  "no-dog/main.sh": "echo $1 | tr o i",
};

/** A project in which casegrade and vitest are installed. */
function projectWith(own) {
  const folder = folderWith({ ...files, ...own });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(packageFile("."), join(folder, "node_modules/casegrade"));
  symlinkSync(packageFile("node_modules/vitest"), join(folder, "node_modules/vitest"));
  return folder;
}

test("a program loads, grades and renders, and its process stays its own", async () => {
  const cwd = projectWith({
    "main.js": `import * as api from "casegrade";
const { grade, loadAssignment, renderReport, UsageError } = api;
const assignment = await loadAssignment(new URL("echo", import.meta.url));
const report = await grade(assignment, "no-dog", { view: "student", seed: 5 });
const refusals = await Promise.all([
  loadAssignment("gone"),
  grade({ name: "echo" }, "no-dog"),
  grade(assignment, "no-dog", { view: "Student" }),
  grade(assignment, "no-dog", { jobs: 0 }),
  renderReport(report, "pdf"),
].map((call) => call.catch((error) => error instanceof UsageError)));
console.log(JSON.stringify({
  names: Object.keys(api), assignment, report, refusals,
  only: await grade(assignment, "no-dog", { only: "cat", sandbox: false }),
  tap: await renderReport(report, "tap"),
  handlers: process.eventNames().filter((name) => /^SIG|^uncaught/.test(String(name))),
}));`,
  });
  const seen = JSON.parse((await execa(process.execPath, ["main.js"], { cwd })).stdout);
  expect(seen.names.join(" ")).toBe(
    "GraderError UsageError defineReference fc grade isUnmarked loadAssignment ndarray raises renderReport tuple",
  );
  expect(seen.assignment).toEqual({ name: "echo" });
  expect(seen.report).toMatchObject({ status: "failed", score: 1, seed: 5, view: "student" });
  expect(seen.report.cases.map(({ name }) => name)).toEqual(["cat", "dog"]);
  expect(seen.only).toMatchObject({ status: "passed", maxScore: 1, isolation: "none" });
  expect(seen.tap).toMatch(/^not ok .*dog/m);
  expect(seen.refusals).toEqual([true, true, true, true, true]);
  expect(seen.handlers).toEqual([]);
});

test("casegrade/vitest makes a test of each case, awaited or not", async () => {
  const start = 'import { testSubmission } from "casegrade/vitest";\n';
  const cwd = projectWith({
    "bonus.test.js": `${start}await testSubmission("echo", new URL("no-emu", import.meta.url));`,
    "wrong.test.js": `${start}testSubmission("echo", "no-dog", { only: "words" });`,
    "error.test.js": `${start}testSubmission("broken", "no-dog");`,
  });
  const vitest = packageFile("node_modules/vitest/vitest.mjs");
  const args = [vitest, "run", "--reporter=json", "--outputFile=out.json"];
  const { exitCode } = await execa(process.execPath, args, { cwd, reject: false });
  const { testResults } = JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"));
  const file = (name) => testResults.find((each) => each.name.endsWith(`${name}.test.js`));
  const outcomes = (name) =>
    file(name).assertionResults.map(({ fullName, status }) => `${fullName}: ${status}`);
  expect(exitCode).toBe(1);
  expect(file("bonus").status).toBe("passed");
  expect(outcomes("bonus")).toEqual([
    "no-emu words cat: passed",
    "no-emu words dog: passed",
    "no-emu extra emu: skipped",
  ]);
  expect(outcomes("wrong")).toEqual(["no-dog words cat: passed", "no-dog words dog: failed"]);
  expect(file("wrong").assertionResults[1].failureMessages[0]).toMatch(/dog.*dig/s);
  expect(outcomes("error")).toEqual(["no-dog a: failed"]);
  expect(file("error").assertionResults[0].failureMessages[0]).toContain("no-such-tool");
});

test("the type declarations serve a strict project", async () => {
  const cwd = folderWith({
    "package.json": '{ "type": "module" }',
    "main.ts": `import { grade, loadAssignment, type Report } from "./types/index.js";
import { testSubmission } from "./types/vitest.js";
export const report: Report = await grade(await loadAssignment("a"), "b");
testSubmission("a", "b", { seed: 1 });
await grade({ name: "made up" }, "b");`,
  });
  symlinkSync(packageFile("node_modules"), join(cwd, "node_modules"));
  const tsc = (...args) =>
    execa(process.execPath, [packageFile("node_modules/typescript/bin/tsc"), ...args], {
      cwd,
      reject: false,
    });
  await tsc("--project", packageFile("tsconfig.types.json"), "--outDir", "types");
  const flags = "--noEmit --strict --module nodenext --types node main.ts".split(" ");
  const { stdout } = await tsc(...flags);
  expect(stdout.match(/^\S+: error/gm)).toEqual(["main.ts(5,13): error"]);
});
