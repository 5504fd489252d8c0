import { expect, test } from "vitest";
import { byName, grade } from "../../../testing/grade.ts";

const suite = `import os, shutil, unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from subprocess32 import call

class Suite(unittest.TestCase):
    @weight(2)
    @number(1.1)
    @tags("a", "b")
    @visibility("hidden")
    def test_plain(self):
        self.assertEqual(check_submitted_files(["work.py", "test_a.py", "b"]), ["test_a.py", "b"])

    @partial_credit(4)
    def test_part(self, set_score):
        set_score(1)

    @partial_credit(4)
    def test_above(self, set_score=None):
        set_score(5)

    @partial_credit(4)
    def test_below(self, set_score=None):
        set_score(-1)

    @partial_credit(4)
    def test_then_fails(self, set_score=None):
        set_score(3)
        self.fail("later")

    @partial_credit(4)
    def test_unset(self, set_score=None):
        pass

    @leaderboard("speed", "asc")
    def test_board(self, set_leaderboard_value=None):
        set_leaderboard_value(3)

    @hide_errors("Look again.")
    @partial_credit(2)
    def test_hides(self, set_score=None):
        print("SECRET")
        set_score(1)
        self.assertEqual("SECRET", "b")

    @hide_errors()
    def test_hides_and_dies(self):
        print("SECRET", flush=True)
        os._exit(1)

    def test_paths(self):
        self.assertNotIn("test_a.py", os.listdir("/autograder/submission"))
        shutil.copy(os.path.join("/autograder", "submission", "work.py"), "/autograder/source")
        self.assertEqual(call(["test", "-e", "/autograder/source/made"]), 0)
`;

const shares = {
  ...{ plain: 1, part: 0.25, above: 1, below: 0, then_fails: 0.75, unset: 1, board: 1 },
  ...{ hides: 0.5, hides_and_dies: 0, paths: 1 },
};

test.each(["unittest", "pytest"])("%s scores as Gradescope does", async (framework) => {
  const caseOf = (name, tests) => {
    const names = tests.map((each) => `test_a.py::Suite::test_${each}`);
    return { name, points: tests.length, tests: { framework, files: "test_a.py", names } };
  };
  const cases = [caseOf("all", Object.keys(shares)), caseOf("hides", ["hides"])];
  const env = { CASEGRADE_SETUP: "touch /autograder/source/made" };
  const report = await grade(
    { "assignment.yaml": JSON.stringify({ env, cases }), "test_a.py": suite },
    { "work.py": "", "gradescope_utils/__init__.py": "raise SystemExit" },
  );
  const { all, hides } = byName(report);
  expect(all.parts.map(({ status }) => status === "passed")).toEqual(
    Object.values(shares).map((share) => share === 1),
  );
  expect(all.credit).toBeCloseTo(0.65);
  expect(all.parts[1].message).toBe("The test gave 1 of 4 points.");
  expect(hides).toMatchObject({ message: "Look again.", credit: 0.5 });
  expect(JSON.stringify(report)).not.toContain("SECRET");
});
