import { expect, test } from "vitest";
import { folderWith } from "../../../testing/folders.ts";
import { grade } from "../../../testing/grade.ts";
import { loadAssignment } from "../../load-assignment.ts";

const caseWith = (keys) => `program: a.rb\ncases:\n  - { ${keys} }\n`;
const returning = (text) => caseWith(`call: { function: f }, expect: { returns: ${text} }`);
const integer = (digits) => ({ type: "integer", digits });
const string = (value) => ({ type: "string", value });

test.each([
  ["~", { type: "null" }],
  ["True", { type: "boolean", value: true }],
  ["no", string("no")],
  ['"1"', string("1")],
  ["!!str 010", string("010")],
  ["0x1F", integer("31")],
  ["-123456789012345678901234567890", integer("-123456789012345678901234567890")],
  ["1.0", { type: "float", digits: "1" }],
  ["-.inf", { type: "float", digits: "-Infinity" }],
  [
    '{ "2": a, 1: b }',
    {
      type: "map",
      entries: [
        [string("2"), string("a")],
        [integer("1"), string("b")],
      ],
    },
  ],
])("%s is typed as YAML types it", async (text, value) => {
  const { groups } = await loadAssignment(folderWith({ "assignment.yaml": returning(text) }));
  expect(groups[0].cases[0].task.expect.results).toEqual([{ kind: "returns", value }]);
});

const steps = (call) => caseWith(`call: ${call}, expect: { returns: 1 }`);

test.each([
  [returning("010"), "010 can be read in two ways"],
  [returning("[nil]"), "nil can be read in two ways"],
  [returning(""), "there is no value here"],
  [returning("1, raises: true"), "exactly one of `returns` and `raises`"],
  [returning("1, exit: 1"), "a call has no exit code"],
  [caseWith("call: { function: f }, expect: { raises: false }"), "not a class of error"],
  [caseWith("expect: { returns: 1 }"), "about a call, and there is none"],
  [steps("{ function: f }, run: ./a"), "runs no command"],
  [steps("{ function: f }, program: a.c"), 'a call cannot load "a.c"'],
  [steps("{ function: f }, args: [1]"), "no command line"],
  [steps("{ function: f(1) }"), "is not a name"],
  [steps("{ function: f, new: A }"), "exactly one of `function`"],
  [returning("!tupel [1]"), 'unknown tag "!tupel"'],
  [returning("!!python/tuple [1]"), 'unknown tag "!!python/tuple"'],
  [returning("!set { a: 1 }"), "!set goes before a list"],
  [returning("!set [1, 1.0]"), "has an item twice"],
  [returning("1, stdout: !set a"), "only for an argument or a result"],
  [returning("1, message: a"), "`message` goes with `raises`"],
  [returning("1, arguments: [1]"), "has 1 item, and the last step's `args` has 0"],
  [caseWith("expect: { arguments: [] }"), "about a call, and there is none"],
  [steps("{ function: f, args: !tuple [1] }"), "only for an argument or a result"],
  [steps("{ function: f, checkArguments: true }"), "a case without `expect`"],
  [steps("{ function: f, kwargs: { a b: 1 } }"), "cannot name a parameter"],
  [
    steps("{ function: f, kwargs: { a: 1 } }, program: { entry: [a.py, a.js] }"),
    "JavaScript has no keyword",
  ],
  [steps("{ function: f, args: [!ndarray [[1], []]] }, program: a.py"), "rows of one length"],
  [steps("{ function: f, args: [!ndarray [1, a]] }, program: a.py"), "only numbers"],
  [steps("{ function: f, args: [!set [{}]] }, program: a.py"), "cannot hold a mapping"],
  [steps("{ method: m }"), "no object yet"],
  [steps("[{ new: A, as: a }, { method: m, on: b }]"), 'an object named "b"'],
])("a mistake has a place and a hint: %#", async (yaml, cause) => {
  await expect(grade(yaml)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringContaining(cause),
    place: { line: 3 },
    hint: expect.any(String),
  });
});
