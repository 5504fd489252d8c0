import { expect, test } from "vitest";
import { stringify } from "yaml";
import { imported, passes } from "../../testing/imports.ts";

const grader = (kind, inputs, id = undefined) => ({
  id,
  uses: `classroom-resources/autograding-${kind}-grader@v1`,
  with: inputs,
});

const workflowOf = (steps) => ({
  ".github/workflows/classroom.yml": stringify({ on: ["push"], jobs: { grade: { steps } } }),
});

const io = (method, expected, command, input = undefined) =>
  grader("io", { command, input, "expected-output": expected, "comparison-method": method });

test("the io grader trims its input and both outputs, and keeps a CR", async () => {
  const rows = [
    [io("exact", " a\nb\n", "printf '\\n a\\nb \\n'"), true],
    [io("exact", "a\nb", "printf 'a\\r\\nb'"), false],
    [io("exact", "a", "echo a; exit 1"), false],
    [io("exact", "3", "wc -c", " a\nb\n"), true],
    [io("contains", "4.2", "echo 14.25"), true],
    [io("contains", "a\nb", "printf 'a\\r\\nb'"), false],
    [io("regex", "^\\d+$\n", "echo ' 12'"), true],
    [io("regex", "a\\nb", "printf 'a\\r\\nb'"), false],
  ];
  const { grade, assignment } = await imported("classroom", workflowOf(rows.map(([step]) => step)));
  expect(passes(await grade())).toEqual(rows.map(([, isPassed]) => isPassed));
  expect(assignment.groups[0].cases[0].task.limits.wall).toBe(600_000);
});

test("earlier steps, setups and the reporter's list carry over", async () => {
  const { grade, notices } = await imported("classroom", {
    ...workflowOf([
      { uses: "actions/checkout@v4" },
      { run: "pip install numpy\ncp work ../copy", "working-directory": "src" },
      grader("command", { command: "make", "max-score": 2.9, timeout: 1 }, "a"),
      grader("command", { command: "test -e made", "max-score": 3 }, "b"),
      grader("command", { "setup-command": "false", command: "true", "max-score": 4 }, "c"),
      grader("command", { command: "true", "max-score": 50 }, "forgotten"),
      { uses: "classroom-resources/autograding-grading-reporter@v1", with: { runners: "a,b, c" } },
    ]),
    ".github/classroom/autograding.json": "not used",
  });
  const report = await grade({ "src/work": "", Makefile: "made: copy\n\ttouch made\n" });
  expect(passes(report)).toEqual([true, true, false, true]);
  expect([report.score, report.maxScore]).toEqual([5, 9]);
  expect(notices).toMatch(/classroom.yml:\d+:\d+: left out, .*: pip install numpy\./);
  expect(notices).toContain("the reporter does not have it");
});

test("the python grader shares its points, and a command needs all of its tests", async () => {
  const { grade } = await imported("classroom", {
    ...workflowOf([
      grader("python", { "max-score": 9, "setup-command": "pip install pytest && touch made" }),
      grader("command", { command: "python3 -m unittest -v tests.test_b", "max-score": 20 }),
      grader("command", { command: "pytest -q calc_test.py -k made", "max-score": 100 }),
    ]),
    "calc.py": "# Write add here.\n",
    "calc_test.py": `import calc, os, pytest
@pytest.mark.parametrize("n", [1, -1])
def test_add(n): assert calc.add(n, 0) == n
def test_made(): assert os.path.exists("made")
`,
    "tests/test_b.py": `import unittest
from calc import add
class B(unittest.TestCase):
    def test_right(self): self.assertEqual(add(1, 0), 1)
    def test_wrong(self): self.assertEqual(add(-1, 0), -1)
`,
  });
  const report = await grade({
    "calc.py": "def add(a, b): return abs(a + b)",
    "calc_test.py": "def test_add(): pass",
  });
  expect(report.cases.map(({ parts }) => parts.length)).toEqual([3, 2, 1]);
  expect([report.score, report.maxScore]).toEqual([106, 129]);
});

test("a notice names the tests that a student could replace", async () => {
  const commands = ["bash ./tests/run.sh main.py", "make test", "python3 absent_test.py"];
  const { notices } = await imported("classroom", {
    ...workflowOf(commands.map((command) => grader("command", { command }))),
    ...{ "tests/run.sh": "", "main.py": "", Makefile: "" },
  });
  expect(notices).toContain("the student's own copy of tests/run.sh and Makefile, which");
});

test.each([
  [[{ run: "make" }], /classroom.yml:4:3: no step uses Classroom's/],
  [[grader("command", {})], /classroom.yml:6:9: this step has no "command"/],
  [[io("same", "a", "b")], /classroom.yml:10:30: "comparison-method" cannot be "same"/],
  [[io("regex", "(", "b")], /classroom.yml:9:28: Invalid regular/],
  [[io("exact", "a", `\${{ env.RUN }}`)], /classroom.yml:8:20: "command" holds an expression/],
  [[grader("command", { command: "a", "max-score": "ten" })], /9:22: "max-score" must be a number/],
])("refuses a bad step: %#", async (steps, error) => {
  await expect(imported("classroom", workflowOf(steps))).rejects.toThrow(error);
});
