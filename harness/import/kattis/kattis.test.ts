import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { imported, passes } from "../../testing/imports.ts";
import { testWith } from "../../testing/tools.ts";

// The program is `cat`, so a case's input is the output to be judged.
const rules = {
  "": [
    ["Yes 1\n", " yES\r\n\n1", true],
    ["1\n", "1.0\n", false],
    ["a b\n", "ab\n", false],
    ["a\n", "a b\n", false],
    ["É a\n", "É  A", true],
    ["É\n", "é\n", false],
    ["1\r\n", "1\n", true],
    ["\ufeff1\n", "1\n", false],
  ],
  case_sensitive: [
    ["Yes\n", " Yes", true],
    ["Yes\n", "yes\n", false],
  ],
  space_change_sensitive: [
    ["a b\n", "A b\n", true],
    ["a b\n", "a b", false],
    ["a\r\n", "a\n", false],
  ],
  "float_tolerance 1e-3": [
    ["200 ok\n", "200.19 OK", true],
    ["200\n", "200.21\n", false],
    ["0\n", "-9e-4\n", true],
    ["0\n", "0.0011\n", false],
    ["0\n", "zero\n", false],
    ["0\n", "", false],
    ["1.5\n", "0x1.8p0", true],
    ["nan\n", "NaN", true],
  ],
  "float_absolute_tolerance 0.5": [
    ["100\n", "100.5", true],
    ["100\n", "101", false],
  ],
  "float_relative_tolerance 0.1 space_change_sensitive": [
    ["100 1\n", "109 1\n", true],
    ["100 1\n", "109  1\n", false],
    ["0\n", "0.01\n", false],
  ],
};

test("each flag accepts and rejects what Kattis does", async () => {
  const files = Object.entries(rules).flatMap(([flags, rows], group) => [
    [`data/secret/${group}/testdata.yaml`, `output_validator_flags: ${flags}\n`],
    ...rows.flatMap(([answer, output], index) => [
      [`data/secret/${group}/${index}.in`, output],
      [`data/secret/${group}/${index}.ans`, answer],
    ]),
  ]);
  const { grade, out, notices } = await imported("kattis", Object.fromEntries(files), {
    run: "cat",
  });
  expect(passes(await grade())).toEqual(
    Object.values(rules)
      .flat()
      .map((row) => row[2]),
  );
  expect(readFileSync(join(out, "data/secret/0/6.ans"), "utf8")).toBe("1\r\n");
  expect(notices).toContain("data/secret/0/7.ans: this starts with a byte order mark");
});

test("a case has the problem's flags, and those of the nearest file that gives any", async () => {
  const pair = (stem, output) => ({ [`data/${stem}.in`]: output, [`data/${stem}.ans`]: "A 1" });
  const files = {
    "problem.yaml": "validator_flags: case_sensitive\nlimits: { time_limit: 1.5, memory: 256 }\n",
    "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '0.5']\n",
    "data/secret/deep/4.yaml": "output_validator_args: []\n",
    ...pair("sample/1", "A 1.1"),
    ...pair("secret/deep/2", "A 1.1"),
    ...pair("secret/deep/3", "a 1"),
    ...pair("secret/deep/4", "A 1.1"),
  };
  const { grade, assignment, notices } = await imported("kattis", files, { run: "cat" });
  expect(passes(await grade())).toEqual([false, true, false, false]);
  expect(assignment.groups.map(({ name, cases }) => [name, cases[0].feedback])).toEqual([
    ["sample", "full"],
    ["secret/deep", "limited"],
  ]);
  expect(assignment.groups[0].cases[0].task.limits).toMatchObject({ time: 1500, memory: 2 ** 28 });
  expect(notices).toBe("");
});

testWith("gcc", "python3")("solutions are graded, and the rest is named", async () => {
  const { assignment, notices } = await imported("kattis", {
    "problem.yaml": "name: Abs\nvalidation: custom interactive\ncolour: red\n",
    ".timelimit": "2\r\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "1\n",
    "data/secret/1.in": "-2\n",
    "data/secret/1.ans": "2\n",
    "data/secret/lone.in": "3\n",
    "submissions/accepted/abs.c":
      '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n < 0 ? -n : n); }',
    "submissions/accepted/abs.hs": "main = interact id",
    "submissions/wrong_answer/echo/same.py": "print(input())",
    "submissions/time_limit_exceeded/quick.py": "print(abs(int(input())))",
  });
  expect(
    assignment.solutions.map(({ path, fails }) => [path.split("solutions/")[1], fails]),
  ).toEqual([
    ["accepted/abs.c", []],
    ["wrong_answer/echo", ["secret"]],
  ]);
  expect(assignment.groups[0].cases[0].task.limits.time).toBe(2000);
  for (const part of [
    /problem.yaml:2:13: the custom output validator/,
    /problem.yaml:2:13: interactive problems/,
    /problem.yaml:3:1: "colour"/,
    /lone.in: .* no .ans/,
    /abs.hs: .* cannot be run here/,
    /quick.py: .* passes every case/,
  ]) {
    expect(notices).toMatch(part);
  }
});

test.each([
  ["validator_flags: float_tolerance", /problem.yaml:1:18: what follows float_tolerance/],
  ["limits: { memory: 0 }", /problem.yaml:1:19: "memory" must be above 0/],
  ["- a", /problem.yaml:1:1: the file must be a mapping/],
])("refuses %s", async (yaml, error) => {
  const files = { "problem.yaml": yaml, "data/sample/1.in": "", "data/sample/1.ans": "" };
  await expect(imported("kattis", files)).rejects.toThrow(error);
});
