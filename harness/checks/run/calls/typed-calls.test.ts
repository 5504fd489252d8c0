import { execaSync } from "execa";
import { expect } from "vitest";
import { folderWith } from "../../../testing/folders.ts";
import { grade } from "../../../testing/grade.ts";
import { testWith, testWithPythonModule } from "../../../testing/tools.ts";

/** Each row is a function, the rest of its step, `expect`, and for a failure, words of the message. */
async function check(program, source, rows, settings = "") {
  const cases = rows.map(
    ([name, step, expected], at) =>
      `  - { name: c${at}, call: { function: ${name}, ${step} }, expect: { ${expected} } }`,
  );
  const yaml = `program: ${program}\n${settings}\ncases:\n${cases.join("\n")}`;
  const report = await grade(yaml, { [program]: source });
  expect(report.cases.map(({ status, message }) => [status, message])).toEqual(
    rows.map(([, , , words]) =>
      words ? ["failed", expect.stringContaining(words)] : ["passed", undefined],
    ),
  );
  return report.cases;
}

const sources = {
  "a.py": `def same(x): return x
def sort(xs): xs.sort()
def sorted_copy(xs): return sorted(xs)
def fail(xs, text): xs.clear(); raise KeyError(text)
def scale(x, by=1): return x * by
def misnamed(x, bye=1): return x
def by_position(x, by): return x
def exact():
    from decimal import Decimal
    from fractions import Fraction
    return [Decimal("0.10"), Fraction(1, 4), Decimal(10 ** 20 + 1)]`,
  "a.rb": `def same(x) = x
def sort(xs) = (xs.sort!; nil)
def sorted_copy(xs) = xs.sort
def fail(xs, text) = (xs.clear; raise KeyError, text)
def scale(x, by: 1) = x * by
def misnamed(x, bye: 1) = x
def by_position(x, by) = x
def options(x, given = {}) = x * given[:by]
def exact = (require "bigdecimal"; [BigDecimal("0.10"), 1/4r, Rational(10**20 + 1)])`,
  "a.ts": `const same = (x: unknown) => x;
function sort(xs: number[]) { xs.sort(); }
const sorted_copy = (xs: number[]) => [...xs].sort();
class KeyError extends Error {}
function fail(xs: number[], text: string) { xs.length = 0; throw new KeyError(text); }`,
};

const long = "x".repeat(600);
const everywhere = [
  ["same", "args: [{ a: !set [1, 2] }]", "returns: { a: !set [2, 1] }"],
  ["same", "args: [!tuple [1, 2]]", "returns: [1, 2]"],
  ["same", "args: [!set [1, 3]]", "returns: !set [1, 2]", "that lacks 2"],
  ["same", "args: [!set [1]]", "returns: [1]", "et, where a"],
  ["sort", "args: [[2, 1]]", "returns: null, arguments: [[1, 2]]"],
  ["sort", "args: [[2, 1]]", "arguments: [[2, 1]]", "must leave it as it was"],
  ["sorted_copy", "args: [[2, 1]]", "arguments: [[1, 2]]", "returned the answer, but must change"],
  [
    "fail",
    `args: [[1], ${long}y]`,
    `raises: KeyError, message: { regex: y$ }, arguments: [[], ${long}y]`,
  ],
  [
    "fail",
    "args: [[], a]",
    'anyOf: [{ raises: true, message: b }, { raises: true, message: "a\\n" }]',
  ],
  ["fail", "args: [[], a]", "raises: KeyError, message: { not: a }", "with the wrong message"],
  ["fail", "args: [[1], a]", "raises: KeyError, arguments: [[1], a]", "argument number 1"],
];
const withKeywords = [
  ["scale", "args: [3], kwargs: { by: 2 }", "returns: 6"],
  ["misnamed", "args: [3], kwargs: { by: 2 }", "raises: true", "no parameter named by"],
  ["by_position", "args: [3, 1], kwargs: { by: 2 }", "raises: true", "takes by by position"],
  ["exact", "args: []", "returns: [0.1, 0.25, 100000000000000000001]"],
];
const withoutTuples = ["same", "args: [[!ndarray [1]]]", "returns: !tuple [!ndarray [1]]"];

testWith("python3")("Python", async () => {
  const cases = await check("a.py", sources["a.py"], [
    ["sort", "args: [[2, 1]]", "arguments: [[3, 4]]", "left its argument as [1, 2], where [3, 4]"],
    ...everywhere,
    ...withKeywords,
    ["same", "args: [!set [[1], !set []]]", "returns: !set [!set [], !tuple [1]]"],
    ["same", "args: [[[1]]]", "returns: [!tuple [1]]", "a list at [0], where a tuple is expected"],
    ["same", "args: [!tuple [1]]", "returns: [1, 2]", "a tuple of 1 item, where it should have 2"],
  ]);
  const cwd = folderWith({ "a.py": sources["a.py"] });
  expect(execaSync(cases[0].reproduce, { shell: true, cwd }).stdout).toBe(
    "{'returns': None, 'arguments': [[1, 2]]}",
  );
});

testWith("ruby")("Ruby", async () => {
  const cases = await check("a.rb", sources["a.rb"], [
    ["same", "args: [!set [1]]", "arguments: [!set [2]]", "left its argument as it was"],
    ...everywhere,
    ...withKeywords,
    withoutTuples,
    ["options", "args: [3], kwargs: { by: 2 }", "returns: 6"],
  ]);
  const cwd = folderWith({ "a.rb": sources["a.rb"] });
  expect(execaSync(cases[0].reproduce, { shell: true, cwd }).stdout).toMatch(/arguments.*Set.*1/);
});

testWith("node")("TypeScript", () =>
  check("a.ts", sources["a.ts"], [...everywhere, withoutTuples]),
);

testWithPythonModule("numpy")("numpy, in a single thread", () => {
  const source = `import sys
def scale(xs, by): xs *= by; return xs @ xs.T
def scalars():
    import numpy as np
    return [np.sum([1, 2]), np.float32(0.1), np.float32(2 ** 30), np.True_, np.array(3), np.matrix([[1]])]
def imported(): return "numpy" in sys.modules
def plain(): return [1]`;
  const rows = [
    [
      "scale",
      "args: [!ndarray [[1, 0], [0, 2]]], kwargs: { by: 2 }",
      "returns: [[4, 0], [0, 16]], arguments: [!ndarray [[2, 0], [0, 4]]]",
    ],
    ["scalars", "args: []", "returns: [3, 0.1, 1073741824, true, 3, !ndarray [[1]]]"],
    ["imported", "args: []", "returns: false"],
    ["plain", "args: []", "returns: !ndarray [1]", "a list, where a numpy array is expected"],
  ];
  return check("a.py", source, rows, "limits: { processes: 1 }");
});
