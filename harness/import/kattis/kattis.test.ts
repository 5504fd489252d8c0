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
    "problem.yaml": "name: Abs\ntype: multi-pass\ncolour: red\n",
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
    /problem.yaml:2:7: multi-pass problems/,
    /problem.yaml:3:1: "colour"/,
    /lone.in: .* no .ans/,
    /abs.hs: .* cannot be run here/,
    /quick.py: .* passes every case/,
  ]) {
    expect(notices).toMatch(part);
  }
});

const pairs = (contents) =>
  Object.fromEntries(
    Object.entries(contents).flatMap(([stem, input]) => [
      [`data/${stem}.in`, input],
      [`data/${stem}.ans`, "yes\n"],
    ]),
  );
const scores = (report) =>
  Object.fromEntries(report.groups.map((each) => [each.name, `${each.score}/${each.maxScore}`]));

// The output is the score, which the last argument multiplies.
const scoringValidator = `import sys
score = float(input()) * float(sys.argv[-1])
if score: open(sys.argv[3] + "score.txt", "w").write(str(score))
sys.exit({{accept}} if score else 43)`;

testWith("python3")("today's groups are worth what Kattis gives for them", async () => {
  const files = {
    "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nconstants: { accept: 42 }",
    "output_validator/__main__.py": scoringValidator,
    "output_validator/__init__.py": "",
    "data/sample/test_group.yaml": "output_validator_args: ['1']",
    "data/secret/test_group.yaml": "output_validator_args: ['2']",
    "data/secret/a/test_group.yaml": "max_score: 20\nscore_aggregation: min",
    "data/secret/b/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
    "data/secret/c/test_group.yaml": "max_score: 30",
    "data/secret/d/test_group.yaml": "max_score: 10\nrequire_pass: secret/c",
    ...pairs({ "sample/1": "3", "secret/a/1": "10", "secret/a/deep/2": "4" }),
    ...pairs({ "secret/b/1": "10", "secret/b/2": "1", "secret/c/1": "15", "secret/c/2": "0" }),
    ...pairs({ "secret/d/1": "5" }),
  };
  const { grade } = await imported("kattis", files, { run: "cat" });
  expect(scores(await grade())).toEqual({
    sample: "0/0",
    "secret/a": "8/20",
    "secret/b": "22/40",
    "secret/c": "0/30",
    "secret/d": "0/10",
  });
});

test("the legacy groups are worth what the default grader gives for them", async () => {
  const files = {
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "grader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: sum\naccept_score: 3",
    "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 50",
    "data/secret/b/testdata.yaml": "grader_flags: avg\naccept_score: 10",
    ...pairs({ "sample/1": "yes", "secret/a/1": "yes", "secret/a/2": "no" }),
    ...pairs({ "secret/b/1": "yes", "secret/b/2": "no", "secret/c/1": "yes", "secret/c/2": "no" }),
  };
  const { grade } = await imported("kattis", files, { run: "cat" });
  expect(scores(await grade())).toEqual({
    sample: "0/0",
    "secret/a": "0/50",
    "secret/b": "5/10",
    "secret/c": "3/6",
  });
});

testWith(
  "gcc",
  "python3",
  "ruby",
)("each language gets its own included files", async () => {
  const { assignment, notices } = await imported("kattis", {
    "problem.yaml": "validation: custom\nlimits: { time_limit: 5 }",
    "output_validators/yes/check.c":
      '#include "yes.h"\nint main() { return getchar() == Y ? 42 : 43; }',
    "output_validators/yes/yes.h": "#include <stdio.h>\n#define Y 'y'",
    "include/c/grader.c": "#include <stdio.h>\nchar *solve();\nint main() { puts(solve()); }",
    "include/python3/main.py": "from solution import solve\nprint(solve())",
    "include/default/word.txt": "y",
    ...pairs({ "secret/1": "" }),
    "submissions/accepted/any.c": 'char *solve() { return "y"; }',
    "submissions/accepted/solution.py": "solve = lambda: 'y'",
    "submissions/accepted/read.rb": "puts File.read('word.txt')",
    "submissions/run_time_error/solution.py": "solve = lambda: open('word.txt').read()",
  });
  expect(notices).toBe("");
  expect(assignment.solutions.map(({ fails }) => fails.length)).toEqual([0, 0, 0, 1]);
});

test("an interactive problem's validator talks to each solution", async () => {
  const { assignment } = await imported(
    "kattis",
    {
      "problem.yaml": "validation: custom interactive\nvalidator_flags: '!'",
      "output_validators/v/run":
        'cat "$1"; read said; [ "$said" = "$(cat "$2")$4" ] && exit 42; exit 43',
      ...pairs({ "secret/1": "well?\n" }),
      "submissions/accepted/a.sh": "read line; echo yes!",
      "submissions/wrong_answer/a.sh": "read line; echo $line",
    },
    { run: "sh a.sh" },
  );
  expect(assignment.solutions.map(({ fails }) => fails)).toEqual([[], ["secret"]]);
});

test.each([
  ["validation: custom", /problem.yaml:1:13: the problem has no output validator/],
  ["validator_flags: float_tolerance", /problem.yaml:1:18: what follows float_tolerance/],
  ["limits: { memory: 0 }", /problem.yaml:1:19: "memory" must be above 0/],
  ["- a", /problem.yaml:1:1: the file must be a mapping/],
])("refuses %s", async (yaml, error) => {
  const files = { "problem.yaml": yaml, "data/sample/1.in": "", "data/sample/1.ans": "" };
  await expect(imported("kattis", files)).rejects.toThrow(error);
});
