import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { warnings } from "../../checks/tests/warnings.ts";
import { imported } from "../../testing/imports.ts";

const head = `import subprocess, unittest
from gradescope_utils.autograder_utils.decorators import *
`;

const runTests = (suite, options = "") => `import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open("/autograder/results/results.json", "w") as f:
    JSONTestRunner(stream=f${options}).run(${suite})
`;

const autograder = (files, steps = "") => ({
  run_autograder: `#!/bin/bash\r\ncd /autograder/source\r\ncp ../submission/calc.py .\r\n${steps}python3 run_tests.py\r\n`,
  "run_tests.py": runTests('unittest.defaultTestLoader.discover("tests")'),
  ...files,
});

const right = "def add(a, b): return a + b\n";
const wrong = "def add(a, b): return abs(a + b)\n";

const mixed = `${head}from calc import add
from base import Shared

class Sums(Shared, unittest.TestCase):
    @weight(1 + 0.5)
    @number("1.10")
    @visibility("visible")
    def test_small(self):
        """One and one"""
        self.assertEqual(add(1, 1), 2)

    # SECRET comment
    @weight(4)
    @number("1.2")
    def test_negative(self):
        self.assertEqual(add(-1, -1), -2, "SECRET")

    @partial_credit(2)
    @number("2")
    def test_extra(self, set_score=None):
        set_score(5 if add(-3, 0) < 0 else 3)

    @partial_credit(0)
    @number("3")
    def test_only_extra(self, set_score=None):
        if add(-3, 0) < 0: set_score(10)

    @weight(7)
    @leaderboard("speed")
    def test_board(self, set_leaderboard_value=None): pass

    @weight(7)
    @unittest.skip("later")
    def test_skipped(self): pass

    @visibility("visible")
    def test_unweighted(self): add(0, 0)

for n in (1, 2):
    def made(self, n=n): self.assertEqual(add(n, -2), n - 2)
    setattr(Sums, f"test_loop_{n}", visibility("visible")(weight(n)(made)))
`;

test("weights, numbers, visibility and extra credit carry over, and hidden tests are split off", async () => {
  const { assignment, grade, notices, out } = await imported(
    "gradescope",
    autograder({
      "run_tests.py": runTests(
        'unittest.defaultTestLoader.discover("tests")',
        ', visibility="after_published"',
      ),
      "tests/test_sums.py": mixed,
      "tests/base.py": `${head}import calc\nclass Shared:\n    @weight(3)\n    def test_inherited(self): calc.add("SECRET", "")\n`,
      "tests/test_board.py": `${head}class B(unittest.TestCase):\n    @leaderboard("a")\n    def test_b(self, **_): pass\n`,
      "solution/calc.py": right,
      "requirements.txt": "gradescope-utils>=0.3\nnumpy==2\n",
    }),
  );
  const [sums, extra] = assignment.groups;
  expect(sums.cases.map(({ name, feedback }) => `${name}: ${feedback}`)).toEqual([
    "test_inherited: none",
    "test_loop_1: full",
    "test_loop_2: full",
    "test_unweighted: full",
    "1.2 test_negative: none",
    "1.10 One and one: full",
    "2 test_extra: none",
    "3 test_only_extra: none",
  ]);
  expect(extra.cases).toMatchObject([{ bonus: true }, { bonus: true }]);
  expect(assignment).toMatchObject({ submit: ["calc.py"], solutions: [{ fails: [] }] });
  expect(await grade({ "calc.py": wrong })).toMatchObject({ score: 6.5, maxScore: 13.5 });
  const readable = ["suite", "visible"]
    .flatMap((folder) => readdirSync(join(out, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(sums.cases.flatMap(({ task }) => warnings(task, sums.cases))).toEqual([]);
  expect(readable.join()).toContain("One and one");
  expect(readable.join()).not.toMatch(/SECRET|def add/);
  expect(notices).toMatch(/leaderboard: B.test_b and Sums.test_board/);
  expect(notices).toMatch(/skipped: Sums.test_skipped/);
  expect(notices).toMatch(/install numpy on/);
  expect(notices).not.toMatch(/empty submission/);
});

test("the steps before the tests run, and a test finds what an earlier one left", async () => {
  const tests = `${head}
class Steps(unittest.TestCase):
    @weight(0)
    def test_1(self):
        import renamed
        Steps.add = staticmethod(renamed.add)

    @weight(2)
    def test_2(self): self.assertEqual(self.add(1, 1), 2)

    @weight(2)
    def test_3(self): self.assertEqual(self.add(-1, 0), -1)

    @weight(1)
    def test_4(self): pass
`;
  const steps = "cp /autograder/submission/calc.py renamed.py\npip install x\n";
  const files = autograder({ "tests/test_steps.py": tests }, steps);
  const { grade, notices } = await imported("gradescope", files);
  const report = await grade({ "calc.py": wrong });
  expect(report.cases.map(({ name }) => name)).toEqual(["test_1", "2 tests of 2 points", "test_4"]);
  expect(report.score).toBe(3);
  expect(notices).toContain("run_autograder:5: this needs the network");
  expect(notices).toContain('an empty submission earns points in "test_4"');
});

test("tests that the script itself makes are graded, and named if they cannot be hidden", async () => {
  const script = `${head}import calc
def make(n, seen):
    @weight(n + 2)
    @visibility(seen)
    def check(self): self.assertEqual(calc.add(n, 0), n)
    return type("Made", (unittest.TestCase,), {f"test_{seen}": check})(f"test_{seen}")
${runTests('unittest.TestSuite([make(-1, "hidden"), make(1, "visible")])')}`;
  const { grade, notices } = await imported("gradescope", autograder({ "run_tests.py": script }));
  expect(await grade({ "calc.py": wrong })).toMatchObject({ score: 3, maxScore: 4 });
  expect(notices).toMatch(/can read these hidden tests.*: Made.test_hidden/);
});

const oneTest = (decorator) => ({
  "tests/test_a.py": `${head}import calc, absent\nclass A(unittest.TestCase):\n    @${decorator}\n    def test_a(self): pass\n`,
});

test.each([
  [oneTest("weight(calc.POINTS)"), /test_a.py:5: A.test_a has the weight <absent calc>/],
  [oneTest("visibility('never')"), /test_a.py:5: A.test_a has the visibility "never"/],
  [oneTest("absent.expand([1, 2])"), /test_a.py:5: .*depends on absent, which is not here/],
  [{ "tests/test_a.py": "import calc\nfor x in calc.ALL: pass" }, /test_a.py:2: .*depends on calc/],
  [{ run_autograder: "pytest\n" }, /run_autograder: this starts no Python script/],
])("refuses what it cannot know: %#", async (files, error) => {
  await expect(imported("gradescope", autograder(files))).rejects.toThrow(error);
});
