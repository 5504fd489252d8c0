import fc from "fast-check";
import { expect, test } from "vitest";
import { treeOf } from "../model/files.ts";
import { defaultLimits } from "../model/limits.ts";
import { equalTo, executionOf, findingFor } from "../testing/reports.ts";
import { diffTexts } from "./diff-texts.ts";
import { judgeEnding } from "./judge-ending.ts";
import { judgeOutput } from "./judge-output.ts";

const tolerant = { mode: "tokens", tolerance: { absolute: 1e-6, relative: 0 } };
const numbered = (length) => Array.from({ length }, (_, at) => `${at + 1}\n`);
const rowsOf = (expected, actual) =>
  diffTexts("x", Buffer.from(expected), Buffer.from(actual)).rows;
const markedText = ({ text, mark }) => text.slice(...mark);

function judge(execution, expectation) {
  const exact = { mode: "exact", ignoreCase: false };
  const whole = { exit: 0, files: {}, ...expectation };
  return judgeOutput(executionOf(execution), whole, exact, defaultLimits);
}

test.each([
  ["#\n", "#", {}, "the final newline is missing"],
  ["#\n", "#\n\n", {}, "an extra blank line at the end"],
  ["#\n", "#\r\n", {}, "CRLF"],
  ["#\n", "# \n", {}, "spaces at the end of a line"],
  ["#\n", "#\0\n", {}, "NUL"],
  ["#\n", "\x1b[31m#\x1b[0m\n", {}, "colour codes"],
  ["a b\n", "a\tb\n", {}, "only in spacing"],
  ["Yes\n", "yes\n", {}, "only in letter case"],
  ["a\nb\n", "b\na\n", {}, "right lines in the wrong order"],
  ["1\n", "1\nNone\n", {}, "1 extra line after it"],
  ["1\n", "x\ny\n1\n", {}, "2 extra lines before it"],
  ["1\n", "x\n1\ny\n", {}, "2 extra lines around it"],
  ["5\n", "Enter a number: 5\n", {}, "extra text before it"],
  ["5\n", "15\n", {}, 'has "15" on line 1, where "5" is expected'],
  ["a\nb\nc\n", "a\nb\n", {}, "stops early, after 2 of 3 lines"],
  ["a\n", "", {}, "is empty"],
  ["", "a\n", {}, "should be empty"],
  ["a\nb\nc\n", "a\nc\n", {}, "lacks line 2"],
  ["a\nb\n", "a \r\nc\n", { mode: "lines" }, '"c" on line 2'],
  ["a\nb\n", "A\nc\n", { ignoreCase: true }, '"c" on line 2'],
  ["1\n2\n3\n", "1 2 4", { mode: "tokens" }, 'has "4" on line 1, where "3" is expected'],
  ["1 2 3\n", "1 2", { mode: "tokens" }, '"3" should come next'],
  ["0.5 0.25\n", "0.5000001 0.26\n", tolerant, "outside the tolerance on line 1: 0.26"],
  ["a\nb\nc\n", "c\nx\na\n", { mode: "unordered" }, "lacks 1 expected line and has 1 extra line"],
  ['{"a":[1,2]}', '{"a":[1,"2"]}', { mode: "json" }, "wrong type at $.a[1]"],
  ['{"a":1,"b":2}', '{"a":1}', { mode: "json" }, "lacks the value at $.b"],
  ['{"a":1}', "{'a': 1}", { mode: "json" }, "not valid JSON: on line 1, a key in double quotes"],
  ['{"a":1}', '{"a":1\n', { mode: "json" }, "ends too soon"],
  [{ kind: "contains", bytes: Buffer.from("ok") }, "no\n", {}, 'does not contain "ok"'],
  [{ kind: "regex", pattern: "^a+$" }, "b\n", {}, "does not match /^a+$/"],
])("%j against %j under %j is diagnosed: %s", (expected, actual, comparison, diagnosis) => {
  const { kind, message } = findingFor(expected, actual, comparison);
  expect(kind).toBe("output");
  expect(message.split("\n")[0]).toContain(diagnosis);
});

test.each([
  ["#\n", "# \n", "#", "#·"],
  ["#\n", "#\r\n", "#", "#\\r"],
  ["#\n", "#", "#\\n", "#"],
  ["a b\n", "a\tb\n", "a b", "a\\tb"],
  ["ab\n", "a\u200bb\n", "ab", "a\\u200Bb"],
  ["a\n", "\x1b[2Ja\0\n", "a", "\\x1B[2Ja\\0"],
  [[0xff], [0xfe], "\\xFF", "\\xFE"],
])("the difference between %j and %j shows without colour", (expected, actual, left, right) => {
  expect(rowsOf(expected, actual)).toMatchObject([
    { expected: { text: left }, actual: { text: right } },
  ]);
});

test("what a line's text cannot show is noted", () => {
  expect(rowsOf("#\n", "#")[0].actual.note).toBe("no newline at the end");
  expect(rowsOf("#\n", "#\n\n")[1]).toMatchObject({
    kind: "extra",
    actual: { note: "empty line" },
  });
  expect(rowsOf("a\tb\n", "a\\tb\n")[0].actual.note).toBe("a real backslash");
});

test("a diff is a window on the first difference, and says what was right", () => {
  const lines = numbered(80);
  const { diffs, right } = findingFor(lines.join(""), lines.with(40, "4x\n").join(""));
  expect(right).toEqual(["the exit code", "the first 40 lines of standard output"]);
  expect(diffs[0].rows.map((row) => row.note ?? row.actual.text)).toEqual([
    "37 right lines",
    "38",
    "39",
    "40",
    "4x",
    "42",
    "43",
    "44",
    "36 right lines",
  ]);
  expect(markedText(diffs[0].rows[4].actual)).toBe("x");
});

test("one missing line does not make the rest wrong", () => {
  const lines = numbered(500);
  const rows = rowsOf(lines.join(""), lines.toSpliced(9, 1).join(""));
  expect(rows.filter(({ kind }) => kind !== "same" && kind !== "fold")).toEqual([
    { kind: "missing", expected: { number: 10, text: "10" } },
  ]);
});

test("huge outputs give short findings", () => {
  const lines = numbered(100_000);
  const reversed = findingFor(lines.join(""), lines.toReversed().join(""));
  expect(reversed.message).toContain("wrong order");
  const half = "x".repeat(4_000_000);
  const long = findingFor(`${half}a${half}`, `${half}b${half}`);
  expect(long.message).toContain("column 4,000,001");
  expect(markedText(long.diffs[0].rows[0].actual)).toBe("b");
  const binary = findingFor("1\n", Buffer.alloc(1_000_000, 0xff));
  for (const finding of [reversed, long, binary]) {
    expect(JSON.stringify(finding).length).toBeLessThan(2_000);
  }
});

test("every mismatch is explained, with a diff that is printable and shows a difference", () => {
  const piece = fc.constantFrom(...'aA1.[]" \t\r\n\n\0\x1bé😀😁\u202e', [0xff], [0xc3]);
  const bytes = fc
    .array(piece)
    .map((pieces) => Buffer.concat(pieces.map((each) => Buffer.from(each))));
  const mode = fc.constantFrom("exact", "lines", "tokens", "unordered", "json");
  const property = fc.property(
    bytes,
    bytes,
    bytes,
    mode,
    fc.boolean(),
    (start, a, b, mode, ignoreCase) => {
      const texts = [Buffer.concat([start, a]), Buffer.concat([start, b])];
      const finding = findingFor(...texts, { mode, ignoreCase });
      fc.pre(finding !== undefined);
      expect(finding.message).not.toMatch(/undefined|(?!\n)\p{C}/u);
      const { rows } = finding.diffs[0];
      expect(rows.some(({ kind }) => kind !== "same" && kind !== "fold")).toBe(true);
      for (const { text, mark = [0, 0] } of rows.flatMap((row) =>
        [row.expected ?? [], row.actual ?? []].flat(),
      )) {
        expect(text).not.toMatch(/\p{C}/u);
        expect(mark[0] <= mark[1] && mark[1] <= text.length).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("anyOf is compared with its nearest option", () => {
  const options = [equalTo("left then up\n"), equalTo("right then down\n")];
  const { diffs, message } = findingFor({ kind: "anyOf", options }, "right then dawn\n");
  expect(diffs[0].rows[0].expected.text).toBe("right then down");
  expect(message).toContain("nearest of 2 right answers");
});

test("a right run has no finding, whatever it wrote where nothing is expected", () => {
  expect(
    judge({ stdout: "3\n", stderr: "debug", code: 1 }, { stdout: equalTo("3\n"), exit: 1 }),
  ).toBeUndefined();
});

test("an unexpected failure outranks wrong output, and keeps the diff", () => {
  const finding = judge({ stdout: "2\n", stderr: "oops\n", code: 1 }, { stdout: equalTo("3\n") });
  expect(finding).toMatchObject({
    kind: "exit",
    stderr: "oops\n",
    diffs: [{ subject: "standard output" }],
  });
  expect(finding.message).toMatch(/^Your program ended with exit code 1, where 0/);
  expect(judge({ stdout: "2\n" }, { stdout: equalTo(""), exit: 1 }).kind).toBe("output");
  expect(judge({}, { stdout: equalTo(""), exit: 1 })).toMatchObject({
    kind: "exit",
    right: ["standard output"],
  });
});

test("an answer on the wrong stream is recognised", () => {
  expect(judge({ stderr: "3\n" }, { stdout: equalTo("3\n") }).message).toContain(
    "went to standard error",
  );
  expect(judge({ stdout: "no\n" }, { stderr: equalTo("no\n") }).message).toContain(
    "went to standard output",
  );
});

test("files are compared, and one that is absent is not an empty one", () => {
  const files = { "a.txt": equalTo("1\n"), "b.txt": equalTo(""), "c.txt": equalTo("3\n") };
  const finding = judge(
    { files: treeOf({ "a.txt": "1\n", "c.txt": "4\n" }), reached: ["disk"] },
    { files },
  );
  expect(finding).toMatchObject({
    kind: "output",
    right: ["the exit code", "a.txt"],
    diffs: [{ subject: "c.txt" }],
  });
  expect(finding.message).toMatch(/^The file b.txt was not written.*disk limit of 64MB/s);
});

test.each([
  [{ kind: "signalled", signal: "SIGSEGV" }, "crash", "SIGSEGV (segmentation fault"],
  [{ kind: "signalled", signal: "SIGUSR1" }, "crash", "SIGUSR1."],
  [{ kind: "limit", limit: "time" }, "time", "5s"],
  [{ kind: "limit", limit: "wall" }, "time", "15s"],
  [{ kind: "limit", limit: "memory" }, "memory", "512MB"],
  [{ kind: "limit", limit: "output" }, "output-limit", "8MB"],
  [{ kind: "not-started", reason: "not-found" }, "missing-file", "not found"],
  [{ kind: "not-started", reason: "not-executable" }, "crash", "not executable"],
])("the ending %j is a failure of kind %s", (ending, kind, words) => {
  const finding = judgeEnding(executionOf({ ending, reached: ["processes"] }), defaultLimits);
  expect(finding.kind).toBe(kind);
  expect(finding.message.split("\n")[0]).toContain(words);
  expect(finding.message).toContain("limit of 64 processes");
});

test("an exit is not judged by its ending", () => {
  expect(judgeEnding(executionOf({ code: 139 }), defaultLimits)).toBeUndefined();
});

test("a flood is folded, on both streams", () => {
  const ending = { kind: "limit", limit: "output" };
  const flood = `start\n${"again\n".repeat(500_000)}`;
  const finding = judgeEnding(executionOf({ ending, stdout: flood, stderr: flood }), defaultLimits);
  expect(finding.message).toContain("  start\n  again\n  … the same line over and over …");
  expect(finding.stderr.length).toBeLessThan(200);
});
