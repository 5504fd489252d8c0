import { expect } from "vitest";
import { byName, grade, outcomes } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const withRuby = testWith("ruby");

async function judge(source, expected, more = "") {
  const yaml = `program: a.rb\n${more}\ncases: [{ call: { function: f }, expect: ${expected} }]`;
  return (await grade(yaml, { "a.rb": source })).cases[0];
}

withRuby.each([
  ['"ab"', "[a, b]", "a String with the right letters, where an Array is expected"],
  ["%w[a b]", "ab", "an Array with the right letters, where a String is expected"],
  ["puts(%w[a b])", "[a, b]", "printed the answer instead of returning it"],
  ["[[1, 2]]", "[1, 2]", "the right value inside an Array"],
  ["nil", "false", "returned nil, where a boolean is expected"],
  ["[2, 1]", "[1, 2]", "the right items in the wrong order"],
  ['"AB"', "ab", "wrong letter case"],
  ['"a b"', "ab", "wrong spacing"],
  ['["1"]', "[1]", "the right characters in the wrong type at [0]"],
  ["[1]", "[1, 2]", "an Array of 1 item, where it should have 2"],
  ["{ b: 1 }", "{ a: 1 }", "a Hash with the wrong keys"],
  ["{ a: [1, 3] }", "{ a: [1, 2] }", 'returned 3 at ["a"][1], where 2 is expected'],
  ["(1..2)", "[1, 2]", "returned a Range, where an Array is expected"],
  ['"a" * 40_000_000', "a", "(too large)"],
])("%s for %s is named", async (body, expected, diagnosis) => {
  const { message, diffs } = await judge(`def f = ${body}`, `{ returns: ${expected} }`);
  expect(message + JSON.stringify(diffs)).toContain(diagnosis);
});

withRuby.each([
  ["def f(", "skipped", "build", "syntax error"],
  ["def f = exit!(0)", "failed", "exit", "before the call had a result"],
  ["def f = 1\nloop {}", "failed", "time", "while your file was loading"],
  ["def f = f", "failed", "output", "SystemStackError"],
  ["def f = 1", "failed", "output", "should return nil or raise KeyError"],
  ["def f_ = 1", "failed", "output", "The nearest name is f_"],
  ["def f(key:) = nil", "failed", "output", "1 keyword argument"],
])("%j is the student's failure", async (source, status, kind, words) => {
  const either = "{ anyOf: [{ returns: null }, { raises: KeyError }] }";
  const result = await judge(source, either, "limits: { time: 500ms, wall: 20s }");
  expect(result).toMatchObject({ status, kind, message: expect.stringContaining(words) });
});

withRuby("a runner that cannot start is a grader error", async () => {
  const yaml =
    "program: { entry: a.rb, flags: [-rnothing] }\ncases: [{ call: { function: f }, expect: { raises: true } }]";
  expect((await grade(yaml, { "a.rb": "" })).status).toBe("error");
});

const reference = `import { defineReference, fc, raises } from "casegrade";
class Scale {
  constructor(by) { if (by < 0) throw raises("ArgumentError"); this.by = by; }
  apply(n) { return n * this.by; }
}
export default defineReference({
  exports: { Scale },
  generators: { numbers: fc.nat(20).map((n) => ({ call: { method: "apply", args: [n] } })) },
  checkers: { even: ({ actual }) => ({ pass: actual.returns % 2 === 0, message: "Odd." }) },
});`;

withRuby("the reference answers, generates and checks", async () => {
  const yaml = `
program: a.rb
reference: ref.ts
cases:
  - { name: close, call: [{ new: Scale, args: [0.1] }, { method: apply, args: [3] }], compare: { tolerance: 1e-6 } }
  - { name: same step, call: [{ new: Scale, args: [-1] }, { method: apply, args: [1] }] }
  - { name: later step, call: [{ new: Scale, args: [-2] }, { method: apply, args: [1] }] }
  - { name: generated, call: { new: Scale, args: [2] }, generate: numbers, count: 10 }
  - { name: even, call: { function: pick, args: [2] }, compare: { checker: even } }
  - { name: odd, call: { function: pick, args: [3] }, compare: { checker: even } }
  - { name: file, call: { function: copy }, files: { in: a }, expect: { files: { out: a } } }
`;
  const source = `
    def pick(n) = n
    def copy = ($out = File.open("out", "w")).write(File.read("in"))
    class Scale
      def initialize(by) = @by = by == -1 ? raise(ArgumentError) : by
      def apply(n) = @by < 0 ? raise(ArgumentError) : ([n, 4].min * @by).round(3)
    end`;
  const report = await grade({ "assignment.yaml": yaml, "ref.ts": reference }, { "a.rb": source });
  const failed = Object.entries(outcomes(report)).filter(([, kind]) => kind !== "passed");
  expect(failed.map(([name]) => name)).toEqual(["later step", "generated", "odd"]);
  const cases = byName(report);
  expect(cases["later step"].message).toContain("Making a Scale raised no error");
  expect(cases.generated.input.call).toBe("scale = Scale.new(2)\nscale.apply(5)");
  expect(cases.odd.message).toBe("Odd.\nIt returned 3.");
});

withRuby("a method that every object has does not replace the student's", async () => {
  const yaml =
    "program: a.rb\ncases: [{ call: [{ new: A }, { method: send, args: [hi] }], expect: { raises: true } }]";
  expect((await grade(yaml, { "a.rb": "class A; end" })).cases[0].message).toBe(
    "A has no method send.",
  );
});

withRuby("a parameter too many is named, even before a splat", async () => {
  const yaml =
    "program: a.rb\ncases: [{ call: [{ new: A, args: [1] }, { method: sum, args: [1, 2] }], expect: { returns: 3 } }]";
  const source = "class A\n def initialize(base); end\n def sum(base, *all) = all.sum\nend";
  expect((await grade(yaml, { "a.rb": source })).cases[0].message).toContain(
    "a parameter too many: base",
  );
});

testWith("python3")("Python: tuples, sets, coroutines, properties and a missing self", async () => {
  const source = `
def pair(): return (1, 2)
def bag(): return {1}
async def soon(): return 1
class A:
    @property
    def size(self): return 1
    def push(item): pass
`;
  const yaml = `
program: a.py
cases:
  - { call: { function: pair }, expect: { returns: [1, 2] } }
  - { call: { function: soon }, expect: { returns: 1 } }
  - { call: [{ new: A }, { method: size }], expect: { returns: 1 } }
  - { call: { function: bag }, expect: { returns: [1] } }
  - { call: [{ new: A }, { method: push, args: [1] }], expect: { raises: TypeError } }
`;
  const { cases } = await grade(yaml, { "a.py": source });
  expect(cases.map(({ status }) => status)).toEqual([
    "passed",
    "passed",
    "passed",
    "failed",
    "failed",
  ]);
  expect(cases[3].message).toContain("returned a set");
  expect(cases[4].hint).toContain("self");
});
