import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { folderWith } from "../../../testing/folders.ts";
import { byName, grade, outcomes } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const test = testWith("javac", "java");

const root = "src/main/java";
const submission = {
  "pom.xml": "<project/>",
  [`${root}/hw/Mistakes.java`]: readFileSync(new URL("fixtures/Mistakes.java", import.meta.url)),
  [`${root}/hw/Unused.java`]: "package hw; class Unused { static int one() { return 1; } }",
  [`${root}/hw/Broken.java`]: "package hw; class Broken { int one() { return oops; } }",
  // Neither may take the place of the class whose name it has.
  [`${root}/hw/Old.java`]: "package hw; class Old {} class Mistakes {}",
  [`${root}/casegrade/calls/Runner.java`]:
    "package casegrade.calls; public class Runner { public static void main(String[] args) {} }",
};

const fails = "{ raises: true }";

// name: [call, expectation, what the report says]
const cases = {
  subclass: [
    "{ function: refuse }",
    "{ raises: java.lang.RuntimeException, message: too long }",
    "passed",
  ],
  lazy: ["{ function: hw.Mistakes.refuseLater }", "{ raises: Mistakes.Refused }", "passed"],
  "wrong class": ["{ function: refuse }", "{ raises: IOException }", "It raised Refused: too long"],
  "wrong message": ["{ function: refuse }", "{ raises: true, message: short }", "message"],
  unused: ["{ function: Unused.one }", "{ returns: 2 }", "returned 1, where 2 is expected"],
  broken: ["{ new: Broken }", fails, "the file with its class does not compile"],
  "letter case": ["{ function: twice, args: [1] }", fails, "The nearest name is Twice"],
  "class name": ["{ function: Unusde.one }", fails, "no class Unusde. The nearest name is Unused"],
  "of the JDK": ["{ new: java.util.ArrayList, args: [-1] }", fails, "defines no class"],
  method: ["[{ new: Mistakes }, { method: owns }]", fails, "Mistakes has no method owns"],
  printed: [
    "{ function: show, args: [7] }",
    "{ returns: 7 }",
    "printed the answer instead of returning it",
  ],
  text: [
    "{ function: text }",
    "{ returns: 12 }",
    "wrong type: a String, where an integer is expected",
  ],
  count: [
    "{ function: gcd, args: [1] }",
    fails,
    "1 argument.\nYour code has:\n  static int gcd(int a, int b)",
  ],
  "too large": [
    "{ function: gcd, args: [1, 3000000000] }",
    fails,
    "argument 2: 3000000000 does not fit the type int",
  ],
  fraction: ["{ function: gcd, args: [1.5, 1] }", fails, "1.5 does not fit the type int"],
  null: ["{ function: gcd, args: [null, 1] }", fails, "null does not fit the type int"],
  inexact: [
    "{ function: half, args: [[9007199254740993]] }",
    fails,
    "does not fit the type double",
  ],
  "not static": ["{ function: own }", fails, "own is not static"],
  private: ["{ function: secret }", fails, "secret is private"],
  "private class": ["{ new: Hidden }", fails, "the class is private"],
  "private constructor": ["{ new: Single }", fails, "The constructor of Single is private"],
  abstract: ["{ new: Shape }", fails, "Shape is abstract"],
  argument: [
    "{ function: take, args: [{ value: -1 }] }",
    fails,
    "Making the arguments for take raised Refused",
  ],
  initialiser: [
    "{ function: Late.get }",
    fails,
    "A static initialiser failed with ArithmeticException",
  ],
  "later initialiser": ["{ function: useLate }", fails, "A static initialiser failed"],
  exit: ["{ function: leave }", fails, "cut short by a call of System.exit"],
  halt: ["{ function: halt }", fails, "ended the program before the call had a result"],
  recursion: ["{ function: recur, args: [1] }", "{ returns: 1 }", "raised StackOverflowError"],
  memory: ["{ function: hoard }, limits: { memory: 96MB }", fails, "ran out of memory"],
  waiting: ["{ function: sleep, args: [[60000]] }, limits: { wall: 2s }", fails, "time limit"],
  cycle: ["{ function: cycle }", "{ returns: [[]] }", "at [0]"],
  field: ["{ function: cell }", "{ returns: { row: 1, column: 3 } }", 'returned 2 at ["column"]'],
  "no field": ["{ function: cell }", "{ returns: { row: 1, col: 2 } }", "wrong keys"],
  "no keys": ["{ function: cell }", "{ returns: {} }", "wrong keys"],
  "more keys": ["{ function: map }", "{ returns: { row: 1 } }", "wrong keys"],
  "no report": ["{ new: Tidy }", fails, "while your file was loading"],
  lambda: ["{ function: lambda }", "{ returns: {} }", "returned a lambda"],
};

test("each mistake is named, and none counts as the expected error", async () => {
  const rows = Object.entries(cases);
  const suite = rows.map(
    ([name, [call, wanted]]) => `  - { name: "${name}", call: ${call}, expect: ${wanted} }`,
  );
  const results = byName(
    await grade(`program: Mistakes.java\ncases:\n${suite.join("\n")}`, submission),
  );
  for (const [name, [, , words]] of rows)
    expect.soft(results[name].message ?? results[name].status, name).toContain(words);
  for (const name of ["wrong class", "exit", "recursion", "memory"])
    expect.soft(results[name].trace?.[0].text, name).toMatch(/here$/);
  expect(results.inexact.input.call).toBe("half([9007199254740993])");
  expect(results.waiting.input.call).toBe("Mistakes.sleep(new long[] {60000L})");
  const { [`${root}/hw/Old.java`]: _, ...sources } = submission;
  expect(`${execSync(results.unused.reproduce, { cwd: folderWith(sources) })}`).toBe("1\n");
});

const sum = (start) =>
  `class Sum { static long of(int[] numbers) { long sum = 0; for (int at = ${start}; at < numbers.length; at++) sum += numbers[at]; return sum; } }`;

test("a generator's calls are shrunk, and a case that runs the program still needs main", async () => {
  const assignment = {
    "assignment.yaml": `program: Sum.java
reference: sum.ts
cases:
  - { name: any, generate: lists, count: 5 }
  - { name: runs, expect: { exit: any } }`,
    "sum.ts": `import { defineReference, fc } from "casegrade";
      export default defineReference({
        exports: { "Sum.of": (numbers: number[]) => numbers.reduce((a, b) => a + b, 0) },
        generators: { lists: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }).map((list) => ({ call: { function: "Sum.of", args: [list] } })) },
      });`,
  };
  const { any, runs } = byName(await grade(assignment, { "Sum.java": sum(1) }));
  expect(any.input.call).toBe("Sum.of(new int[] {1})");
  expect(runs.message).toContain("no class has a main method");
});

test("a program in Java can be the reference", async () => {
  const assignment = {
    "assignment.yaml": `program: Sum.java
reference: solution/Sum.java
cases:
  - { name: right, call: { function: of, args: [[0, 2]] } }
  - { name: wrong, call: { function: of, args: [[1, 2]] } }
  - { name: raises, call: { function: of, args: [null] } }`,
    "solution/Sum.java": sum(0),
  };
  const report = await grade(assignment, { "Sum.java": sum(1) });
  expect(outcomes(report)).toEqual({ right: "passed", wrong: "output", raises: "passed" });
});
