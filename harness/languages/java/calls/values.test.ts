import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { folderWith } from "../../../testing/folders.ts";
import { byName, grade } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const test = testWith("javac", "java");
const submission = {
  "Values.java": readFileSync(new URL("fixtures/Values.java", import.meta.url)),
};

const any = String.raw`[null, true, -0.5, 1e300, .nan, 9007199254740993, 123456789012345678901234567890, "é\0\"\\😀\n", { a: [], 1: {} }]`;

// [function, arguments, result]
const functions = [
  ["same", `[${any}]`, any],
  [
    "scalars",
    `[-128, 2, 9007199254740993, 4, 0.1, 6, "'", true]`,
    `[-128, 2, 9007199254740993, 4, 0.1, 6, "'", true]`,
  ],
  ["others", "[SPADES, 1, 0.1, 2024-02-28, ab, ab]", "[SPADES, 2, 0.3, 2024-02-29, [a, b], ba]"],
  ["floats", "[]", "[0.1, 1073741824, 1e15, .nan, -.inf]"],
  ["Values.grid", "[[!tuple [1, 2], []]]", "!ndarray [[1, 2], []]"],
  ["nested", "[{ a: [5] }, [[x, y]]]", "7"],
  ["collections", "[[1, 1], [1, 2], [3, 4], { b: 1, a: null }]", "[1, 2, 4, a]"],
  ["lazy", "[[ab], [1], 3, null]", "[[2], [-1], 3, null, [7], [1, 2, 3]]"],
  ["set", "[]", "!set [c, a, b]"],
  [
    "objects",
    "[{ x: 1, y: 2 }, { second: HEARTS, first: 1 }, { value: 1, next: { value: 2 } }]",
    "[{ x: 1, y: 2 }, 2, { first: 1, second: HEARTS }, { value: 1, next: { value: 2, next: null } }]",
  ],
  ["max", "[[1, 3], 2.5]", "3"],
  ["join", '["-", a, b]', "a-b"],
  ["join", '["-", [a, b]]', "a-b"],
  ["join", '["-"]', '""'],
  ["later", "[]", "1"],
  ["pick", "[1]", "long"],
  ["pick", "[1.5]", "double"],
  ["pick", "[a]", "CharSequence"],
  ["pick", "[true]", "Object"],
  ["pick", "[[1]]", "List"],
  ["pick", "[[1.5]]", '"double[]"'],
  ["pick", "[!set [1]]", "Set"],
  ["pick", "[1, 2]", "boxes"],
  ["pick", "[1, 2, 3]", "varargs"],
];

const suite = `
program: Values.java
anchors: [&pile { new: LongPile, args: [1, 2], as: a }]
cases:
${functions.map(([name, args, result], at) => `  - { name: ${name} ${at}, call: { function: ${name}, args: ${args} }, expect: { returns: ${result} } }`).join("\n")}
  - { name: in place, call: { function: sort, args: [[2, 1], []] }, expect: { returns: null, arguments: [[1, 2], [1]] } }
  - { name: streams, call: { function: echo }, stdin: "hé\\n", expect: { stdout: "hé" } }
  - { name: threads, call: { function: threads }, expect: { returns: 1, stdout: "" } }
  - { name: inherited, call: [*pile, { new: LongPile }, { method: push, args: [3], on: a }, { method: top, on: a }], expect: { returns: 3 } }
  - { name: default, call: [*pile, { new: LongPile }, { method: isEmpty }], expect: { returns: true } }
  - { name: nested class, call: { new: Values.Point, args: [1, 2] }, expect: { returns: null } }
`;

test("values take the declared types, and overloads are chosen as javac chooses", async () => {
  const { cases } = await grade(suite, submission);
  const problems = cases.filter(({ status }) => status !== "passed");
  expect(problems.map(({ name, message }) => `${name}: ${message}`)).toEqual([]);
  expect(cases).toHaveLength(functions.length + 6);
});

test("a call is shown as Java, and its command repeats it", async () => {
  const steps = (...names) =>
    names.map((name) => {
      const [, args] = functions.find(([each]) => each === name);
      return `{ function: ${name}, args: ${args} }`;
    });
  const report = await grade(
    `program: Values.java
cases:
  - name: scalars
    call: [${steps("scalars", "others", "lazy")}, { function: Values.grid, args: [[[1, 2]]] }]
    expect: { returns: 0 }
  - name: containers
    call: [${steps("nested", "collections", "objects")}, { function: echo }, { function: sort, args: [[2, 1], [0]] }]
    stdin: "hi\\n"
    expect: { arguments: [[], []] }
  - name: steps
    call: [{ new: LongPile, args: [1] }, { method: push, args: [2] }, { method: top }]
    expect: { returns: 0 }
`,
    submission,
  );
  const { scalars, containers, steps: pile } = byName(report);
  expect(pile.input.call).toBe("LongPile pile = new LongPile(1L);\npile.push(2L);\npile.top()");
  const printed = ({ reproduce }) =>
    execSync(reproduce, { cwd: folderWith(submission), stdio: "pipe" }).toString();
  expect(printed(scalars)).toBe("loading\n[[1, 2]]\n");
  expect(printed(containers)).toBe("loading\nhi[1, 2]\n[0, 1]\n");
});
