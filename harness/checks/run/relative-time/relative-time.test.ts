import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { casesOf } from "../../../model/assignment.ts";
import { renderReport } from "../../../report/render.ts";
import { casegrade } from "../../../testing/cli.ts";
import { folderWith } from "../../../testing/folders.ts";
import { byName, grade, outcomes } from "../../../testing/grade.ts";
import { loadAssignment } from "../../load-assignment.ts";

// Each program uses a set amount of CPU time, so no load can change a verdict here.
const spinning = (body) => `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
static void spin(int ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) continue; }
int main(int count, char **args) { ${body}; puts("done"); }
`;
const reference = spinning("spin(atoi(args[1]))");
const assignment = (cases) => ({
  "right/work.c": reference,
  "assignment.yaml": `reference: right\nprogram: work.c\nlimits: { time: 3x }\ncases:\n${cases}`,
});

test("a program is held to the reference's time on each case", async () => {
  const work = spinning(`spin(atoi(args[2]));
#ifdef __SANITIZE_ADDRESS__
    spin(300);
#endif
    if (count > 3) puts(strdup("wrong") + 5 * (args[3][0] == 'l'))`);
  const report = await grade(
    assignment(`
  - { name: twice as slow, args: [60, 120] }
  - { name: under the floor, args: [0, 50] }
  - { name: near miss, args: [40, 170] }
  - { name: endless, args: [0, 99000] }
  - { name: wrong, args: [0, 0, wrong] }
  - { name: fixed, args: [0, 250], limits: { time: 5s } }
  - { name: checked, args: [0, 0], memoryCheck: true }
  - { name: leaks, args: [0, 0, leak], memoryCheck: true, expect: { stdout: "\\ndone\\n" } }
`),
    { "work.c": work },
  );
  expect(outcomes(report)).toEqual({
    "twice as slow": "passed",
    "under the floor": "passed",
    "near miss": "time",
    endless: "time",
    wrong: "output",
    fixed: "passed",
    checked: "passed",
    leaks: "leak",
  });
  const cases = byName(report);
  expect(cases["twice as slow"].timeRatio).toBeCloseTo(2, 0);
  expect(cases["near miss"].message).toMatch(/best run took 1\d\dms, which is \d(\.\d)?x the ref/);
  expect(cases.endless.message).toMatch(/stopped after 200ms.*\n.* never below 100ms/);
  expect(cases.fixed.timeRatio).toBeUndefined();
  for (const format of ["terminal", "html"])
    expect(await renderReport(report, format, { full: true })).toMatch(
      /twice as slow \([12](\.\d)?x the ref/,
    );
}, 60_000);

test("calls are timed too", async () => {
  const report = await grade(
    {
      "right/f.py": "def f(n): return n\n",
      "assignment.yaml": `reference: right\nprogram: f.py\nlimits: { time: 2x }\ncases:
  - { name: quick, call: { function: f, args: [0] } }
  - { name: slow, call: { function: f, args: [1] } }`,
    },
    { "f.py": "def f(n):\n  while n: pass\n  return n\n" },
  );
  expect(outcomes(report)).toEqual({ quick: "passed", slow: "time" });
  expect(byName(report).slow.message).toContain("100ms added for start-up");
}, 60_000);

test("students get a fixed limit", async () => {
  const out = join(folderWith(), "out");
  const folder = folderWith(assignment("  - { args: [200] }"));
  await casegrade(["export", "student", folder, "--out", out], { reject: true });
  expect(readFileSync(join(out, "assignment.yaml"), "utf8")).toMatch(/time: 3s/);
}, 60_000);

const load = (yaml) =>
  loadAssignment(
    folderWith({ "assignment.yaml": yaml, "a.c": "", "m.ts": 'import "casegrade";\n' }),
  );
const rules = "rules: { file: a.c, mustNotUse: [goto] }";

test.each([
  ["run: ./a\nlimits: { time: 3x }\ncases: [{}]", /:2:17: .*there is none/],
  ["reference: m.ts\nrun: ./a\nlimits: { time: 3x }\ncases: [{}]", /:3:17: .*is a module/],
  ["reference: a.c\nrun: ./a\nlimits: { time: 0.5x }\ncases: [{}]", /:3:17: "time" cannot be/],
  ["reference: a.c\nrun: ./a\nbuildLimits: { time: 3x }\ncases: [{}]", /:3:22: "time" cannot be/],
  [`reference: a.c\ncases:\n- { limits: { time: 3x }, ${rules} }`, /:3:21: .*only for a case/],
])("refuses %j", async (yaml, message) => {
  await expect(load(yaml)).rejects.toThrow(message);
});

test("a case that cannot use an inherited factor has the nearest fixed time", async () => {
  const loaded = await load(`reference: a.c\nprogram: a.c\nlimits: { time: 2s }\ngroups:
  - { name: g, limits: { time: 3x }, cases: [{ fault: open, expect: { exit: 1 } }, { ${rules} }] }`);
  expect(casesOf(loaded)[0].task).toMatchObject({
    relativeTime: undefined,
    limits: { time: 2000 },
  });
});
