import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnosisOfMessage } from "../checks/run/checker-diagnosis.ts";
import { exactly } from "../model/assignment.ts";
import { followedBy } from "../model/credit.ts";
import { treeOf } from "../model/files.ts";
import { defaultLimits } from "../model/limits.ts";
import { equalTo, executionOf, findingFor } from "../testing/reports.ts";
import { compareOutput } from "./compare-output.ts";
import { judgeOutput } from "./judge-output.ts";

const inputOf = ({ stdin = "", files = {} }) => ({
  args: [],
  stdin: Buffer.from(stdin),
  files: treeOf(files),
});
const judge = (run, expected, input = {}) =>
  judgeOutput(
    executionOf(run),
    { exit: 0, files: {}, ...expected },
    exactly,
    defaultLimits,
    inputOf(input),
  );

// Each bug: its change in the first run, and then runs as [expected, actual, comparison].
const bugs = [
  ['End the last line with "\\n"', ["1\n", "1"], ["a\nb\n", "a\nb"]],
  ['End each line with "\\n", not "\\r\\n"', ["1\n", "1\r\n"], ["a\nb\n", "a\r\nb\r\n"]],
  [
    "Remove the spaces at the end of each line",
    ["1 2\n", "1 2 \n"],
    ["X X\nXXX\n", "X X \nXXX \n"],
  ],
  [
    'Print "quadA", not "QuadA"',
    ["[quadA] [3] [3]\n", "[QuadA] [3] [3]\n"],
    ["[quadC] [1] || [quadD] [1]\n", "[QuadC] [1] || [QuadD] [1]\n"],
  ],
  ['Print "Not", not "not"', ["Not a quad function\n", "not a quad function\n"]],
  [
    'Remove the 2 lines before the answer, such as "DEBUG n=3"',
    ["6\n", "DEBUG n=3\nDEBUG n=4\n6\n"],
    ['{"a": 1}', 'DEBUG n=9\n{"a":1}', { mode: "json" }],
    ["1 2\n", "DEBUG n=1\n1\nDEBUG n=2\n2\n", { mode: "tokens" }],
  ],
  ['Remove the line after the answer: "Done"', ["6\n", "6\nDone\n"], ["1\n2\n", "1\n2\nDone\n"]],
  ['Remove "Enter n: "', ["Sum: 5\n", "Enter n: Sum: 5\n"], ["7\n", "Enter n: Enter n: 7\n"]],
  [
    'Print "Sum", not "Total"',
    ["Sum: 5\n", "Total: 5\n"],
    ["Sum: 1\nSum: 2\n", "Total: 2\nTotal: 1\n", { mode: "unordered" }],
    ["Sum: 1\n", "Total:   1", { mode: "tokens" }],
  ],
  ['Print "5", not "5.0"', ["5\n", "5.0\n"], ["1 22\n", "1.0 22.0\n"]],
  ['Print "2.50", not "2.5"', ["2.50\n", "2.5\n"], ["3.14\n", "3.14159\n"]],
  ['Print "It is 5.", not "It is 5"', ["It is 5.\n", "It is 5\n"], ["It is 71.\n", "It is 71\n"]],
  ['Print "No way.", not "No way"', ["No way.\n", "No way\n"]],
  ['Print "Sum: 5", not "Sum:5"', ["Sum: 5\n", "Sum:5\n"], ["Sum: 12\n", "Sum:12\n"]],
  ['Print "Sum: 5", not "5"', ["Sum: 5\n", "5\n"], ["Sum: 12\n", "12\n"]],
  ['Add "Results:" as line 1', ["Results:\n1\n", "1\n"], ["Results:\n2\n3\n", "2\n3\n"]],
  ["Print the lines in the opposite order", ["1\n2\n", "2\n1\n"], ["4\n5\n6\n", "6\n5\n4\n"]],
];

test.each(bugs)("one bug has one diagnosis: %s", (change, ...runs) => {
  const findings = runs.map((run) => findingFor(...run));
  expect(findings[0].change).toBe(change);
  for (const finding of findings) {
    expect(finding).toMatchObject({ diagnosis: findings[0].diagnosis, change: expect.any(String) });
  }
});

test("no two bugs share a diagnosis, and nor do two subjects", () => {
  const diagnoses = [
    ...bugs.map(([, run]) => findingFor(...run)),
    judge({ stderr: "1" }, { stderr: equalTo("1\n") }),
    judge({ files: treeOf({ a: "1" }) }, { files: { a: equalTo("1\n") } }),
    findingFor("[quadA] [3]\n", "[QuadA] [3]"),
  ].map(({ diagnosis }) => diagnosis);
  expect(new Set([...diagnoses, undefined]).size).toBe(diagnoses.length + 1);
});

test.each([
  ["5\n", "6\n", 'has "6" on line 1, where "5" is expected.'],
  ["5\n", "-5\n", '"-5"'],
  ["NO\n", "YES\n", '"YES"'],
  ["7 is not prime\n", "7 is prime\n", '"7 is prime"'],
  ["[quadA] [3] [3]\n", "[quadB] [3] [3]\n", "quadB"],
  ["Sum: 5\n", "Total: 6\n", "Total"],
  ["12 3\n", "1 23\n", 'has "1 23"'],
  ["1\n2\n", "1\n2\n3\n", "1 extra line after it"],
  ["1\n2\n", "1\n", "stops early"],
  ["1\n", "", 'is empty, and should be "1".'],
  ["1\n2\n", "", 'is empty, and should start with "1".'],
  ["1\n2\n", "1\n\n", "has an empty line on line 2"],
  ["XXXXX\nX X X\n", "XXXXX\nX XX \n", 'has "X" at line 2, column 4, where a space is expected.'],
  ["X   X X\n", "X X X\n", 'has "X X X" on line 1'],
  ["ABBA\nCBBC\n", "CBBC\nABBA\n", 'has "C" at line 1, column 1'],
])("%j against %j is only a symptom", (expected, actual, headline) => {
  const { message, diagnosis, change, hint } = findingFor(expected, actual);
  expect(message.split("\n")[0]).toContain(headline);
  expect([diagnosis, change, hint]).toEqual([undefined, undefined, undefined]);
});

test("a word of the input is data", () => {
  const run = [{ stdout: "bob: 2\n" }, { stdout: equalTo("ann: 2\n") }];
  expect(judge(...run, { stdin: "ann ann bob" }).diagnosis).toBeUndefined();
});

test("a change is named only where nothing else is wrong", () => {
  const [stdout, stderr] = [equalTo("1\n"), equalTo("2\n")];
  expect(judge({ stdout: "1", code: 1 }, { stdout }).change).toBeUndefined();
  expect(judge({ stdout: "1", stderr: "3\n" }, { stdout, stderr }).change).toBeUndefined();
  const options = [stdout, { kind: "not", text: { kind: "contains", bytes: Buffer.from("\n") } }];
  expect(findingFor({ kind: "allOf", options }, "1").change).toBeUndefined();
  const later = () => ({ kind: "rule", message: "The check did not run." });
  expect(followedBy(findingFor("1\n", "1"), later).change).toBeUndefined();
});

test("an exit code is a diagnosis only after a right answer, with no error beside it", () => {
  const expected = { stdout: equalTo("1\n") };
  expect(judge({ stdout: "1\n", code: 1 }, expected).change).toBe("End with exit code 0, not 1");
  expect(judge({ stdout: "1\n", stderr: "KeyError", code: 1 }, expected).diagnosis).toBeUndefined();
  const unchecked = judge({ stdout: "FAIL: add\n", code: 1 }, {});
  expect(unchecked).toMatchObject({ stdout: "FAIL: add\n", hint: "Its output may say why." });
  expect(unchecked.diagnosis).toBeUndefined();
});

test("any split of the answer over the two streams is named", () => {
  const marked = fc.array(fc.tuple(fc.constantFrom(..."hi 1\n"), fc.boolean()), { minLength: 1 });
  const property = fc.property(marked, (characters) => {
    const on = (isError) => characters.flatMap(([c, to]) => (to === isError ? c : [])).join("");
    fc.pre(on(true) !== "");
    const stdout = equalTo(characters.map(([c]) => c).join(""));
    const { message, change } = judge({ stdout: on(false), stderr: on(true) }, { stdout });
    expect(message).toMatch(/went to standard error\.$/);
    expect(change).toMatch(/to standard output, not standard error$/);
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
});

test("an error on standard output is one mistake", () => {
  const expected = { stdout: equalTo("1\n"), stderr: equalTo("bad\n") };
  expect(judge({ stdout: "bad\n1\n" }, expected)).toMatchObject({
    message: "Standard error is empty: the answer went to standard output.",
    change: 'Print "bad" to standard error, not standard output',
  });
});

test.each([
  ["XXXXX\nXXXXX\nX X\n", "still has its old content, with", "In a, replace the old content"],
  ["X X\nX\nXXXXX\n", "the end of its old content", "In a, replace the old content"],
  ["XXXXX\nXXXXX\n", "was not changed", undefined],
])("the file %j keeps old content", (written, words, change) => {
  const finding = judge(
    { files: treeOf({ a: written }) },
    { files: { a: equalTo("X X\n") } },
    { files: { a: "XXXXX\nXXXXX\n" } },
  );
  expect(finding.message).toContain(words);
  expect(finding.change).toBe(change);
});

test("the comparing thread gives a long output the diagnosis of a short one", async () => {
  const lines = (label) => Array.from({ length: 12_000 }, (_, at) => `${label}: ${at}\n`).join("");
  const { diagnosis, change } = await compareOutput(
    executionOf({ stdout: lines("Total") }),
    { stdout: equalTo(lines("Sum")), exit: 0, files: {} },
    exactly,
    defaultLimits,
    inputOf({ stdin: "many", files: { a: "b" } }),
  );
  expect({ diagnosis, change }).toEqual({
    diagnosis: findingFor("Sum: 5\n", "Total: 5\n").diagnosis,
    change: 'Print "Sum", not "Total"',
  });
});

// Follows the words of a change as a student would, with no help from the code that wrote them.
const readings = [
  [/^End the last line|^Print an empty line at the end/, (text) => `${text}\n`],
  [/^End each line/, (text) => text.replaceAll("\r\n", "\n")],
  [/^Remove the (blank line|newline) at the end/, (text) => text.slice(0, -1)],
  [/^Remove the spaces/, (text) => text.replace(/ +$/gm, "")],
  [/^Print "(.*)", not "(.*)"$/, (text, right, wrong) => text.replaceAll(wrong, right)],
  [
    /^Remove the line .*: "(.*)"$/,
    (text, line) => text.replace(RegExp(`^${line}\r?$\n?`, "m"), ""),
  ],
  [/^Remove "(.*)"$/, (text, prompt) => text.replaceAll(prompt, "")],
];

test("following a change makes the case pass", () => {
  const line = fc.constantFrom("Sum: 5", "Sum: 7", "It is 5.", "quadA 3", "5", "Total: 1", "X X");
  const bug = fc.constantFrom(
    (text) => text.replace("Sum", "Total"),
    (text) => text.replaceAll("Sum", "sum"),
    (text) => text.replaceAll("quad", "Quad"),
    (text) => text.replace("5", "5.0"),
    (text) => text.replace("5", "6"),
    (text) => text.replace(".", ""),
    (text) => text.replace(": ", ":"),
    (text) => text.replaceAll("\n", " \n"),
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.slice(0, -1),
    (text) => `${text}\n`,
    (text) => `${text}Done\n`,
    (text) => `Enter n: ${text}`,
  );
  let followed = 0;
  const property = fc.property(
    fc.array(line, { minLength: 1, maxLength: 4 }),
    fc.array(bug, { minLength: 1, maxLength: 2 }),
    fc.constantFrom("exact", "lines", "tokens", "unordered", "json"),
    fc.boolean(),
    (lines, mistakes, mode, ignoreCase) => {
      const expected = `${lines.join("\n")}\n`;
      const actual = mistakes.reduce((text, make) => make(text), expected);
      const { change = "" } = findingFor(expected, actual, { mode, ignoreCase }) ?? {};
      const [pattern, follow] = readings.find(([each]) => each.test(change)) ?? [];
      if (!pattern) return;
      const quoted = pattern.exec(change).slice(1);
      const fixed = follow(
        actual,
        ...quoted.map((q) => q.replaceAll("·", " ").replaceAll("\\r", "\r")),
      );
      expect(findingFor(expected, fixed, { mode, ignoreCase })).toBeUndefined();
      followed++;
    },
  );
  fc.assert(property, { seed: 13, numRuns: 2000 });
  expect(followed).toBeGreaterThan(400);
});

test("a checker's sentences are one diagnosis apart from their data, if they name a mistake", () => {
  const of = (message) => diagnosisOfMessage("way", message);
  const wall = of("Your way in a.txt walks into a wall at step 3, going N from row 1.");
  expect(wall).toBeDefined();
  expect(of("Your way in out/b.txt walks into a wall at step 12, going E from row 40.")).toBe(wall);
  expect(of("Your way in a.txt leaves the maze at step 3, going N from row 1.")).not.toBe(wall);
  for (const vague of ["Wrong answer", "expected 5, got 7", 'Line 3 differs: "a" should be "b".']) {
    expect(of(vague)).toBeUndefined();
  }
});
