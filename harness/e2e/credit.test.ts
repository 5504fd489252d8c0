import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { studentView } from "../model/student-view.ts";
import { renderReport } from "../report/render.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, grade } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

// The checker returns whatever the program prints.
const reference = `import { defineReference, fc } from "casegrade";
export default defineReference({
  generators: { some: fc.integer({ min: 1, max: 50 }).map((n) => ({ args: [String(n)] })) },
  checkers: { echo: ({ actual }) => new Function("return " + actual.stdout)() },
});`;
const files = (yaml) => ({
  "reference.ts": reference,
  "assignment.yaml": `reference: reference.ts\nrun: cat\ncompare: { checker: echo }\n${yaml}`,
});
const says = (credit) => `stdin: "{ pass: false, credit: ${credit}, message: 'Some is right.' }"`;

test("a checker's credit reaches the score and every format", async () => {
  const hw = folderWith(
    files(`groups:
  - { name: each, points: 6, cases: [{ name: third, ${says("1/3")} }, { stdin: "{ pass: true, credit: 1 }" }] }
  - { name: all, scoring: all, cases: [{ name: whole, ${says(0.9)} }] }
  - { name: extra, bonus: true, cases: [{ name: bonus, ${says(0.5)} }] }`),
  );
  const { exitCode, report } = await gradeToJson(hw, folderWith({ a: "" }));
  expect([exitCode, report.score, report.maxScore]).toEqual([1, 4.5, 7]);
  expect(byName(report).third).toMatchObject({ status: "failed", credit: 1 / 3 });
  expect(byName(report).whole.credit).toBeUndefined();
  for (const format of ["terminal", "html", "tap", "junit", "gradescope"])
    expect(await renderReport(report, format), format).toContain("33.3% credit");
  const { tests } = JSON.parse(await renderReport(report, "gradescope"));
  expect(tests[0]).toMatchObject({ status: "failed", score: 1, max_score: 3 });
});

test("a failed case with a credit of 1 gives neither full marks nor a pass", async () => {
  const report = await grade(files(`cases: [{ points: 10, ${says(1)} }]`), { a: "" });
  expect([report.status, report.score]).toEqual(["failed", 9.99]);
  expect(await renderReport(report, "terminal")).toContain("99.9% credit");
});

test("a credit that is no share, or that contradicts a pass, is a grader error", async () => {
  const bad = ["-0.1", "1.5", "NaN", "Infinity", "'0.5'", "null"].map(
    (each) => `{ ${says(each)} }`,
  );
  const yaml = `cases: [${bad}, { stdin: "{ pass: true, credit: 0.5 }" }]`;
  const { score, cases } = await grade(files(yaml), { a: "" });
  expect(score).toBeNull();
  expect(cases.pop().message).toContain("a credit of 0.5 with `pass: true`");
  for (const { message } of cases) expect(message).toContain("must be a number from 0 to 1");
});

test("a wrong exit code, or another output that is wrong, leaves no credit", async () => {
  const report = await grade(
    files(`cases:
  - { run: "cat; exit 3", ${says(0.5)} }
  - { expect: { stderr: { contains: done } }, ${says(0.5)} }`),
    { a: "" },
  );
  expect([report.score, ...report.cases.map(({ kind }) => kind)]).toEqual([0, "exit", "output"]);
});

test("a generated or repeated case earns what its worst run earns, shrunk or not", async () => {
  const yaml = `cases:
  - { name: generated, generate: some, count: 12, run: [sh, a.sh] }
  - { name: repeated, repeat: 4, run: [sh, b.sh] }`;
  const work = {
    "a.sh": 'echo "{ pass: false, credit: $1 > 25 ? 0.25 : 0.75 }"',
    "b.sh": 'echo "{ pass: $PYTHONHASHSEED == 0, credit: [1, 0.75, 0.5, 0.75][$PYTHONHASHSEED] }"',
  };
  for (const explain of [true, false]) {
    const { generated, repeated } = byName(await grade(files(yaml), work, { explain }));
    expect([generated.credit, repeated.credit, repeated.kind]).toEqual([0.25, 0.5, "flaky"]);
    if (explain) expect(generated.input.args).toEqual(["26"]);
  }
});

test("students see a limited case's credit only in the score, and a hidden one's nowhere", async () => {
  const report = await grade(
    files(`cases: [{ feedback: limited, ${says(0.5)} }, { feedback: none, ${says(0.25)} }]`),
    { a: "" },
  );
  const view = studentView(report);
  expect([report.score, view.score, view.maxScore]).toEqual([0.75, 0.5, 1]);
  expect(JSON.stringify(view)).not.toMatch(/credit|Some is right/);
});

test("a class's sheet has the credit, also from kept verdicts", async () => {
  const cwd = folderWith({ ...files(`cases: [{ points: 3, ${says(0.5)} }]`), "class/s1/a": "" });
  for (const _ of ["fresh", "kept"]) {
    await casegrade(["grade", ".", "class", "--out", "out"], { cwd });
    expect(readFileSync(join(cwd, "out/grades.csv"), "utf8")).toContain(",1.5,");
  }
});

testWith("gcc")("a case of rules lists them as parts, and is all or nothing", async () => {
  const rules =
    "{ file: a.c, mustNotDefine: main, helperNames: { pattern: ^my_ }, forbiddenTokens: [goto] }";
  const report = await grade(
    `cases: [{ rules: ${rules} }, { feedback: limited, rules: ${rules} }]`,
    {
      "a.c": "int helper(void) { return 1; }\n",
    },
  );
  expect(report.score).toBe(0);
  expect(report.cases[0].parts.map(({ status }) => status)).toEqual(["passed", "failed", "passed"]);
  expect(await renderReport(report, "terminal")).toContain("✗ names of helper functions");
  expect(JSON.stringify(studentView(report)).match(/"parts"/g)).toHaveLength(1);
});

testWith("gcc")("a memory error beside a partly right answer leaves no credit", async () => {
  const main = (rest) =>
    `#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts("{ pass: false, credit: 0.5 }"); ${rest} }`;
  const yaml =
    "reference: reference.ts\nprogram: a.c\nmemoryCheck: sanitizer\ncases: [{ compare: { checker: echo } }]";
  const scoreOf = async (rest) =>
    (await grade({ ...files(""), "assignment.yaml": yaml }, { "a.c": main(rest) })).score;
  expect(await scoreOf("")).toBe(0.5);
  expect(await scoreOf("volatile char *volatile p = malloc(1); p[1] = 0;")).toBe(0);
});
