// Output and uploads that are slow to read must cost nobody else anything.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSanitizerReport } from "../checks/c/sanitizer.ts";
import { readValgrindLog } from "../checks/c/valgrind.ts";
import { explainValue } from "../compare/calls/explain-value.ts";
import { withinCpuTime } from "../compare/patterns/time-limit.ts";
import { python } from "../languages/python/python.ts";
import { exactly } from "../model/assignment.ts";
import { treeOf } from "../model/files.ts";
import { openModule } from "../reference/module/open-module.ts";
import { readUpload } from "../submission/read-submission.ts";
import { zipOf } from "../testing/archives.ts";
import { folderWith } from "../testing/folders.ts";
import { grade } from "../testing/grade.ts";

const own = new Set(["a.c"]);
const asan = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\n";
const explained = (actual, expected = { type: "string", value: "a" }) =>
  explainValue({
    title: "f",
    expected,
    actual,
    printed: "",
    comparison: exactly,
    notation: python.calls,
  });
const blanks = (length) => ({ type: "string", value: " ".repeat(length) });

// Each takes milliseconds, and would take minutes if its time grew with the square of the length.
test.each([
  ["digits in a sanitizer's report", () => readSanitizerReport(asan + "1".repeat(200_000), own)],
  [
    "valgrind's frames",
    () => readValgrindLog(`==1== Invalid read\n==1==  at 0x1: ${" (".repeat(99_000)}`, own),
  ],
  [
    "a returned string of blanks",
    () => explained(blanks(400_000), { type: "string", value: "a".repeat(400_000) }),
  ],
])("%s can be long", (_, read) => {
  expect(withinCpuTime(3000, read)).toHaveProperty("message");
});

test("a returned value that is far too large is not compared item by item", () => {
  const items = Array(1_000_000).fill({ type: "integer", digits: "1" });
  expect(explained({ type: "list", items }).message).toBe(
    "f returned a list that is far larger than the right answer.",
  );
});

test("other work goes on while a large file of a zip is unpacked", async () => {
  const turnsWhileUnpacking = async (size) => {
    const upload = treeOf({ "work.zip": await zipOf([["a", Buffer.alloc(size)]]) });
    let [turns, isDone] = [0, false];
    const reading = readUpload(upload, []).finally(() => {
      isDone = true;
    });
    for (; !isDone; turns++) await new Promise(setImmediate);
    expect((await reading).files.get("a").bytes.length).toBe(size);
    return turns;
  };
  await turnsWhileUnpacking(1);
  const small = await turnsWhileUnpacking(1);
  expect(await turnsWhileUnpacking(2 ** 25)).toBeGreaterThan(small + 8);
});

test("a pattern for helpers' names is decided on a name where V8 would backtrack for hours", async () => {
  const name = `${"a".repeat(60)}B`;
  const report = await grade(
    "cases: [{ rules: { file: a.c, helperNames: { pattern: '^([a-z]+_?)+$' } } }]",
    { "a.c": `int ${name}(void) { return 0; }` },
  );
  expect(report.cases[0]).toMatchObject({
    status: "failed",
    message: expect.stringContaining(name),
  });
});

test("a checker that hangs on one submission's output still judges the others", async ({
  onTestFinished,
}) => {
  const folder = folderWith({
    "ref.ts": `export default { checkers: { slow({ actual }) { while (actual.stdout.startsWith("hang")); return { pass: true }; } } };`,
  });
  const reference = openModule(join(folder, "ref.ts"), { deadlineMs: 1000 });
  onTestFinished(reference.close);
  const input = { args: [], stdin: Buffer.alloc(0), files: treeOf({}) };
  const check = (text, submission) =>
    reference
      .check("slow", { input, actual: { exit: 0, stdout: Buffer.from(text) }, submission })
      .catch(({ message }) => message);
  expect(
    await Promise.all([
      check("hang 1", 1),
      check("hang 2", 1),
      check("hang 3", 1),
      check("fine", 2),
    ]),
  ).toEqual([
    expect.stringContaining("took more than"),
    expect.stringContaining("took more than"),
    expect.stringContaining("was not asked"),
    { pass: true },
  ]);
});
