import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { checkAndPack, unpackAssignment } from "../grade/packed/unpack-assignment.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

// Any multiple of the answer is right. Everything that students must not get is marked HUSH.
const common = "run: sh a.sh\ncompare: { checker: { file: check/multiple.ts } }\n";
const course = {
  "assignment.yaml": `${common}reference: HUSH.ts\ncases: [{ stdin: "3" }, { generate: some, count: 2 }]`,
  "HUSH.ts": `import { fc } from "casegrade"; import { numberIn } from "./lib/number.ts";
    export default { run: ({ stdin }) => ({ stdout: String(numberIn(stdin) * 2) }),
      generators: { some: fc.integer({ min: 4, max: 99 }).map((n) => ({ stdin: String(n) })) } };`,
  "check/multiple.ts": `import { numberIn } from "../lib/number.ts";
    export default ({ expected, actual }) => ({
      pass: numberIn(actual.stdout) % (expected ? numberIn(expected.stdout) : 5) === 0,
      message: "No multiple." });`,
  "lib/number.ts": "export const numberIn = (text: string) => parseInt(text);",
};
const times = (factor) => folderWith({ "a.sh": `echo $(($(cat) * ${factor}))` });
const courseWith = (changes) => folderWith({ ...course, ...changes });
const exitCodesOf = (folder, ...factors) =>
  Promise.all(factors.map(async (factor) => (await gradeToJson(folder, times(factor))).exitCode));

test("gets the answer of a module, of the case, or none", async () => {
  expect(await exitCodesOf(courseWith(), 4, 3)).toEqual([0, 1]);
  const alone = courseWith({
    "assignment.yaml": `${common}cases: [{ stdin: "1" }, { stdin: "1", expect: { stdout: "2" } }]`,
  });
  expect(await exitCodesOf(alone, 10, 5, 2)).toEqual([0, 1, 1]);
  expect((await casegrade(["verify", alone])).exitCode).toBe(0);
  expect((await casegrade(["reference", alone])).exitCode).toBe(2);
});

testWith("python3")("gets the answer of a program, also to a call", async () => {
  const folder = folderWith({
    "assignment.yaml": `reference: right/a.py\nprogram: a.py\ncompare: { checker: { file: c.ts } }
cases: [{ call: { function: f } }]`,
    "right/a.py": "def f(): return 2",
    "c.ts":
      "export default ({ expected, actual }) => ({ pass: actual.returns > expected.returns })",
  });
  const graded = (n) => gradeToJson(folder, folderWith({ "a.py": `def f(): return ${n}` }));
  expect([(await graded(3)).exitCode, (await graded(2)).exitCode]).toEqual([0, 1]);
});

test("judges the mutants of the reference", async () => {
  const { stdout, exitCode } = await casegrade(["verify", courseWith(), "--mutate"]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/caught/i)]);
});

test("an edit of what it imports outdates the saved verdicts", async () => {
  const folder = courseWith({ "assignment.yaml": `${common}cases: [{ stdin: "1" }]` });
  const args = ["grade", folder, folderWith({ "ann/a.sh": "echo 5" }), "--out", folderWith()];
  expect((await casegrade(args)).stdout).not.toContain("scored zero");
  writeFileSync(join(folder, "lib/number.ts"), "export const numberIn = () => 1;");
  expect((await casegrade(args)).stdout).toContain("1 scored zero");
});

test("travels to a server, a worker or Gradescope, also from behind a link", async () => {
  const yaml = `${common}cases: [{ stdin: "1" }]`;
  const link = join(folderWith(), "link");
  symlinkSync(courseWith({ "assignment.yaml": yaml }), link);
  const { packed } = await checkAndPack(await loadAssignment(link));
  const { file } = await unpackAssignment(packed, folderWith());
  expect(await exitCodesOf(file, 5, 2)).toEqual([0, 1]);
});

test.each([
  [{ "check/multiple.ts": "export default {}" }, 3, "multiple.ts: the checker has no function"],
  [{ "check/multiple.ts": "\nexport default (" }, 3, "multiple.ts:2: the checker has a syntax"],
  ...[
    ["gone.ts", "gone.ts"],
    ["lib", "lib is no TypeScript or JavaScript file"],
    ["HUSH.ts", "HUSH.ts is the reference"],
  ].map(([file, message]) => [
    { "assignment.yaml": course["assignment.yaml"].replace("check/multiple.ts", file) },
    2,
    message,
  ]),
])("a broken one gives no score: %j", async (changes, exitCode, message) => {
  expect(await gradeToJson(courseWith(changes), times(2))).toMatchObject({
    exitCode,
    stderr: expect.stringContaining(message),
  });
});

describe("export student", () => {
  async function exportOf(folder, ...flags) {
    const out = join(folderWith(), "cases");
    const args = ["export", "student", ".", "--out", out, ...flags];
    return { out, ...(await casegrade(args, { cwd: folder })) };
  }

  test("hands it out only when asked to, with its imports and the answers", async () => {
    const folder = courseWith();
    expect(await exportOf(folder)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("only --checkers hands out"),
    });
    const { out, stderr } = await exportOf(folder, "--checkers");
    expect(stderr).toContain(
      "checkers:\n  check/multiple.ts\n  lib/number.ts (the reference or a case uses it too)\nWrote",
    );
    const yaml = readFileSync(join(out, "assignment.yaml"));
    expect(`${readdirSync(out, { recursive: true })} ${yaml}`).not.toContain("HUSH");
    expect(await exitCodesOf(out, 4, 3)).toEqual([0, 1]);
  });

  test("keeps back what it reads only for hidden cases, and their checkers", async () => {
    const folder = courseWith({
      "assignment.yaml": `${common}cases:
        - { args: [open] }
        - { args: [HUSH], feedback: none }
        - { args: [open], feedback: limited, compare: { checker: { file: check/HUSH.ts } } }`,
      "check/multiple.ts": `import { readFileSync } from "node:fs";
        export default ({ input }) => ({ pass: !!readFileSync(__dirname + "/" + input.args[0]) });`,
      "check/HUSH.ts": "export default () => ({ pass: true });",
      "check/open": "",
      "check/HUSH": "",
    });
    expect((await gradeToJson(folder, folderWith({ "a.sh": "true" }))).exitCode).toBe(0);
    const { out } = await exportOf(folder, "--checkers");
    expect(readdirSync(join(out, "checkers"))).toEqual(["multiple.ts", "open"]);
  });

  test.each([
    ['import "../HUSH.ts";', "it uses the reference"],
    ['require("fs").readFileSync(__dirname + "/../assignment.yaml");', "the assignment itself"],
  ])("refuses one whose import has %s", async (line, message) => {
    const folder = courseWith({ "lib/number.ts": `${line}\n${course["lib/number.ts"]}` });
    const { out, exitCode, stderr } = await exportOf(folder, "--checkers");
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(existsSync(out)).toBe(false);
  });
});
