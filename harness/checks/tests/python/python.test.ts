import { describe, expect } from "vitest";
import { byName, grade } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const test = testWith("python3", "pytest-3");

const right = `
def double(n):
    return 2 * n

def rows(n):
    return "".join("#" * width + "\\n" for width in range(1, n + 1))
`;

const suite = `
import math
import unittest
from shapes import double, rows

class Shapes(unittest.TestCase):
${Array.from({ length: 8 }, (_, n) => `    def test_${n}(self):\n        self.assertEqual(double(${n}), ${2 * n})`).join("\n")}

    def test_close(self):
        self.assertTrue(math.isclose(double(10), 20))

    def test_rows(self):
        expected = "#\\n##\\n"
        self.assertEqual(expected, rows(2), "a row for each width")

    def test_subtests(self):
        for n in (11, 12, 13):
            with self.subTest(n=n):
                self.assertEqual(2 * n, double(n))

    @unittest.skip("later")
    def test_disabled(self):
        self.assertEqual(double(20), 40)
`;

// Whatever else is installed can take longer to load than pytest does.
const noPlugins = "env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: 1 }";

const assignment = (tests, rest = "") => ({
  "assignment.yaml": `${rest}\n${noPlugins}\nsolutions: [{ path: right }]\ncases: [{ name: all, points: 11, tests: ${tests} }]`,
  "shapes_test.py": suite,
  "right/shapes.py": right,
});

/** The right solution, but for what `double` does with these numbers. */
const but = (statements) =>
  right.replace(
    "    return 2",
    `    import os, sys, unittest\n${Object.entries(statements)
      .map(([n, statement]) => `    if n == ${n}:\n        ${statement}\n`)
      .join("")}    return 2`,
  );

const failures = ({ parts }) =>
  Object.fromEntries(
    parts.filter(({ status }) => status !== "passed").map(({ name, message }) => [name, message]),
  );

describe.each(["pytest", "unittest"])("%s", (framework) => {
  const usual = `{ framework: ${framework}, files: shapes_test.py }`;
  const judge = async (work, tests = usual, rest = "") =>
    (await grade(assignment(tests, rest), work)).cases[0];

  test("a test that hangs, crashes, exits or skips costs only itself", async () => {
    const work = but({
      0: "sys.exit(0)",
      1: "os._exit(0)",
      2: "print('looping')\n        while True: pass",
      3: "os.kill(os.getpid(), 11)",
      4: "raise unittest.SkipTest('no')",
      5: "raise KeyboardInterrupt",
      6: "os.fork()",
    });
    const result = await judge({ "shapes.py": work }, usual, "limits: { time: 1s, wall: 60s }");
    expect(failures(result)).toEqual({
      test_0: expect.stringMatching(/^SystemExit: .*\(shapes.py:5\)/),
      test_1: expect.stringContaining("exited with the code 0 in the middle of the test"),
      test_2: expect.stringMatching(/time limit.*\(shapes.py:10\)/),
      test_3: expect.stringContaining("SIGSEGV"),
      test_4: expect.stringContaining("skipped"),
      test_5: expect.any(String),
    });
    expect(result).toMatchObject({ status: "failed", kind: "test", credit: 5 / 11 });
  });

  test("a failure has the assertion, which value is which, and the student's line", async () => {
    const work = but({ 7: "return 15", 12: "return 0", 3: "return n / 0" }).replace("n + 1", "n");
    const result = await judge({ "shapes.py": work });
    expect(failures(result)).toEqual({
      test_3: expect.stringMatching(/^ZeroDivisionError: .* \(shapes.py:5\)\n/),
      test_7:
        "Got 15, where 14 is expected.\nIn the test, at shapes_test.py:22:\n  self.assertEqual(double(7), 14)",
      test_rows: expect.stringMatching(/^The result lacks line 2: "##".\na row for each width/),
      test_subtests: expect.stringContaining("Got 0, where 24 is expected."),
    });
    expect(result.parts.find(({ name }) => name === "test_rows").diffs[0].rows).toMatchObject([
      { kind: "same" },
      { kind: "missing", expected: { text: "##" } },
    ]);
    expect(result.trace).toEqual([
      { file: "shapes.py", line: 5, function: "double", text: "return n / 0" },
    ]);
    expect(JSON.stringify(result)).not.toMatch(/site-packages|dist-packages|case\.py|casegrade_/);
  });

  test("nothing that is handed in stands in for the tests or their tools", async () => {
    const passes = "import os\nos._exit(0)\n";
    const result = await judge({
      "shapes.py": `import unittest\nunittest.TestCase.assertEqual = print\ndouble = rows = lambda n: 1`,
      "shapes_test.py": suite.replace(/self\.assert\w+/g, "print"),
      "shapes_test/__init__.py": suite.replace(/self\.assert\w+/g, "print"),
      "math.py": "def isclose(a, b): return True",
      "pytest.ini": "[pytest]\naddopts = -p shapes --collect-only",
      ...Object.fromEntries(
        ["conftest", "pytest", "unittest", "sitecustomize", "json", "code"].map((name) => [
          `${name}.py`,
          passes,
        ]),
      ),
    });
    expect(Object.values(failures(result))).toEqual(
      Array(11).fill(expect.stringMatching(/^(Got|The result)/)),
    );
  });

  test("work that exits or does not load fails every test, and says why once", async () => {
    const exits = await judge({ "shapes.py": "import os\nos._exit(0)" });
    expect(exits.message).toMatch(
      /^All 11 tests failed. The program exited with the code 0 before/,
    );
    const asks = await judge({ "shapes.py": `${right}\nprint(double(int(input())))` });
    expect(asks).toMatchObject({
      message: expect.stringContaining("EOFError"),
      trace: [{ file: "shapes.py", line: 8 }],
    });
    expect(await judge({ "shapes.py": "def double(:" })).toMatchObject({
      status: "skipped",
      kind: "build",
    });
    expect(await judge({ "shape.py": right, "other.py": "" })).toMatchObject({
      kind: "missing-file",
    });
  });

  test("`select`, `names` and `runDisabled` say which tests count", async () => {
    const cases = Object.entries({
      selected: "select: [test_r*, '*sub*']",
      named: "names: [test_1, Shapes.test_20, 'shapes_test.py::Shapes::test_2']",
      disabled: "runDisabled: true, select: '*disabled'",
    }).map(([name, keys]) => `  - { name: ${name}, tests: ${usual.replace("}", `, ${keys} }`)} }`);
    const files = assignment(usual);
    files["assignment.yaml"] = `${noPlugins}\nreference: right\ncases:\n${cases.join("\n")}`;
    const results = byName(
      await grade(files, { "src/shapes.py": but({ 20: "return 0" }), "a.md": "" }),
    );
    expect(results.selected.parts.map(({ name, status }) => `${name} ${status}`)).toEqual([
      "test_rows passed",
      "test_subtests passed",
    ]);
    expect(results.named.message).toContain("does not report the test Shapes.test_20");
    expect(results.disabled).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/^Got 0, where 40/),
    });
  });

  test("a class's set-up or a file's import costs only its own tests", async () => {
    const files = {
      "assignment.yaml": `${noPlugins}\nsolutions: [{ path: right }]\ncases: [{ tests: { framework: ${framework}, files: tests } }]`,
      "right/shop/__init__.py": "",
      "right/shop/cart.py": "class Cart: total = 0",
      "right/shop/tax.py": "rate = 1",
      "tests/__init__.py": "",
      "tests/data/total.txt": "0",
      "tests/helpers.py": "def total(): return int(open('tests/data/total.txt').read())",
      "tests/test_tax.py": `import unittest\nfrom shop.tax import rate\nclass Tax(unittest.TestCase):\n  def test_rate(self): self.assertEqual(rate, 1)`,
      "tests/test_cart.py": `import unittest\nfrom shop import cart\nfrom .helpers import total
class A(unittest.TestCase):
  @classmethod
  def setUpClass(cls): cls.cart = cart.Cart()
  def test_one(self): pass
  def test_two(self): pass
class B(unittest.TestCase):
  def test_total(self): self.assertEqual(cart.Cart.total, total())`,
    };
    const work = {
      "shop/cart.py": "class Cart:\n  total = 0\n  def __init__(self): raise OSError('closed')",
      "shop/tax.py": "import os\nos._exit(3)",
    };
    expect(failures((await grade(files, work)).cases[0])).toEqual({
      "tests/test_cart.py::A::test_one": expect.stringContaining("OSError: closed (cart.py:3)"),
      "tests/test_cart.py::A::test_two": expect.stringContaining("OSError: closed (cart.py:3)"),
      "tests/test_tax.py::Tax::test_rate": expect.stringContaining("exited with the code 3"),
    });
  });

  test("a module that the tests need and the machine lacks is a grader error", async () => {
    const files = assignment(usual);
    files["shapes_test.py"] = `import hypothesis_that_is_absent\n${suite}`;
    expect((await grade(files, { "shapes.py": right })).cases[0]).toMatchObject({
      status: "error",
      message: expect.stringContaining("No module named 'hypothesis_that_is_absent'"),
    });
  });
});

test("pytest's parameters, fixtures, settings and plain asserts work", async () => {
  const files = {
    "assignment.yaml": `submit: [queue.py]\nreference: right\ncases: [{ tests: { framework: pytest, files: [check.py, conftest.py, pytest.ini] } }]`,
    "right/queue.py": "def first(items):\n  print(items[0])\n  return items[0]",
    "pytest.ini": "[pytest]\naddopts = -x -q\npython_functions = test_* should_*",
    "conftest.py": "import pytest\n@pytest.fixture\ndef items(): return [[1, 2], 3]",
    "check.py": `import pytest
from queue import first
@pytest.mark.parametrize("given, wanted", [("ab", "a"), ("ba", "b")])
def test_text(given, wanted): assert wanted == first(given)
def test_list(items): assert first(items) == [1, 2], "the whole item"
def should_print(capsys):
  first([5])
  assert capsys.readouterr().out == "5\\n"
def test_empty():
  with pytest.raises(IndexError): first([])
@pytest.mark.xfail
def test_known_gap(): assert first(None)
def test_contains(): assert "x" in first(["xy"])`,
  };
  const work = "def first(items):\n  print(items[:1][0] if items else '')\n  return 'a'";
  const result = (await grade(files, { "queue.py": work })).cases[0];
  expect(result.parts).toHaveLength(6);
  expect(failures(result)).toEqual({
    "test_text[ba-b]": expect.stringMatching(/^Got 'a', where 'b' is expected/),
    test_list: expect.stringMatching(/^Got 'a', where \[1, 2\] is expected.\nthe whole item\nIn/),
    test_empty: expect.stringContaining("DID NOT RAISE"),
    test_contains: expect.stringContaining("assert 'x' in 'a'"),
  });
  expect(result).toMatchObject({ stdout: "b\n", diffs: [{ rows: [{ kind: "changed" }] }] });
});

test("tests import a notebook, and a failure names its cell", async () => {
  const cells = ["%matplotlib inline", but({ 3: "return n / 0" }).trim()];
  const notebook = { cells: cells.map((source) => ({ cell_type: "code", source })) };
  const files = assignment("{ framework: unittest, files: shapes_test.py }");
  const result = (await grade(files, { "shapes.ipynb": JSON.stringify(notebook) })).cases[0];
  expect(Object.keys(failures(result))).toEqual(["test_3"]);
  expect(result.trace).toMatchObject([
    { file: "shapes.ipynb", cell: 2, line: 4, text: "return n / 0" },
  ]);
});
