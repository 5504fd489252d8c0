import fc from "fast-check";
import { expect, test } from "vitest";
import { runSuite } from "../run-suite.ts";
import { readTap } from "./read-tap.ts";

const read = (stdout, stderr = "") => readTap(Buffer.from(stdout), Buffer.from(stderr));
const statuses = (text) =>
  Object.fromEntries(read(text).results.map(({ name, status }) => [name, status]));
const seeded = { seed: 14, numRuns: 300 };

/** The tests that the right stream has, and which of them the other one earns. */
async function earned(right, other) {
  const names = read(right).results.flatMap(({ name, isGroup }) => (isGroup ? [] : name));
  const events = [...read(other).results, { event: "end" }];
  const { outcomeOf } = await runSuite({ run: async () => ({ events }) }, {}, names);
  return names.map((name) => outcomeOf(name)?.status === "passed");
}

const description = fc.constantFrom("", "adds", "adds", "a/b", "is é", "x \\# y", "pops [0]");
const leaf = fc.record({ description, ok: fc.boolean() });
const parent = fc.record({
  description: fc.constantFrom("a", "stack"),
  children: fc.array(leaf, { minLength: 1, maxLength: 3 }),
});
const suite = fc.array(fc.oneof(leaf, leaf, parent), { minLength: 1, maxLength: 5 });
const leavesOf = (points) => points.flatMap((point) => point.children ?? point);

function written(points, isRight, indent = "") {
  const lines = points.flatMap(({ description, ok, children }, at) => [
    ...(children ? [`# Subtest: ${description}`, ...written(children, isRight, "    ")] : []),
    `${isRight || (ok ?? children.every((each) => each.ok)) ? "ok" : "not ok"} ${at + 1}${description && ` - ${description}`}`,
  ]);
  return [...lines, `1..${points.length}`].map((line) => indent + line);
}
const text = (lines) => `${lines.join("\n")}\n`;

test("each point of a stream earns what it says", () =>
  fc.assert(
    fc.asyncProperty(suite, async (points) => {
      const got = await earned(text(written(points, true)), text(written(points, false)));
      const leaves = leavesOf(points);
      // Two subtests with one name and number, under parents of one name, are one test.
      if (new Set(points.map((each) => each.description)).size === points.length)
        expect(got).toEqual(leaves.map(({ ok }) => ok));
      else expect(got.some((passed, at) => passed && !leaves[at].ok)).toBe(false);
    }),
    seeded,
  ));

test("nothing that is printed between the lines turns a failure into a pass", () => {
  const printed = fc.oneof(
    suite.map((points) => text(written(points, true))),
    fc.tuple(fc.nat(5), description).map(([number, name]) => `ok ${number} - ${name}\n`),
    fc.constantFrom(
      "# ",
      "    ",
      "ok\n",
      "Bail out!\n",
      "1..0\n",
      "  ---\n  ",
      "ok 1 - ",
      "\u2028",
    ),
    fc.constant("whole"),
  );
  const insertions = fc.array(fc.tuple(fc.nat(12), printed), { minLength: 1, maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(suite, insertions, async (points, inserted) => {
      const right = text(written(points, true));
      const lines = written(points, false).map((line, at) => {
        const before = inserted.filter(([place]) => place === at).map(([, each]) => each);
        return `${before.join("").replaceAll("whole", right)}${line}`;
      });
      const got = await earned(right, text(lines));
      expect(leavesOf(points).filter(({ ok }, at) => !ok && got[at])).toEqual([]);
    }),
    { ...seeded, numRuns: 1000 },
  );
});

test("a stream that is cut anywhere is read, and any bytes are", () => {
  fc.assert(
    fc.property(suite, fc.nat(200), fc.uint8Array(), (points, length, bytes) => {
      const cut = text(written(points, false)).slice(0, length);
      const passed = read(cut).results.filter((each) => each.status === "passed" && !each.isGroup);
      expect(passed.length).toBeLessThanOrEqual(leavesOf(points).filter(({ ok }) => ok).length + 1);
      expect(readTap(Buffer.from(bytes), Buffer.from(bytes)).results).toEqual([]);
    }),
    seeded,
  );
});

test("directives, points without names or numbers, several streams, and no plan", () => {
  expect(statuses("ok 1\nok 2 # SKIP no net\nnot ok 3 - later # TODO\nnot ok 4\n")).toEqual({
    "test 1": "passed",
    "test 2": "skipped",
    later: "skipped",
    "test 4": "failed",
  });
  expect(statuses("1..2\nok\nnot ok\n")).toEqual({ "test[1]": "passed", "test[2]": "failed" });
  expect(statuses("1..2\nok\nok\nnot ok\n")["test[2]"]).toBe("failed");
  expect(statuses("ok 1 - a\r\n1..1\r\ndebugok 1 - b\n1..1\n")).toEqual({
    a: "passed",
    b: "passed",
  });
});

test("it says why tests are missing", () => {
  expect(read("1..3\nok 1 - a\n").flaw).toBe("Only 1 of 3 tests reported.");
  expect(read("hello\n").flaw).toBe("The output holds no TAP.");
  expect(read("1..2\nok 1 - a\nBail out! no database\nok 2 - b\n")).toMatchObject({
    results: [{ name: "a" }],
    flaw: "The tests bailed out: no database.",
  });
});

test("a parent that fails by itself costs its subtests", async () => {
  const stream = (last) => `# Subtest: p\n    ok 1 - a\n    1..1\n${last} 1 - p\nok 2 - q\n1..2\n`;
  expect(await earned(stream("ok"), stream("not ok"))).toEqual([false, true]);
});

test("values come from a YAML block only where they were to be equal", () => {
  const block = (operator) =>
    read(`not ok 1 - a\n  ---\n  operator: ${operator}\n  expected: 1.0\n  actual: 2\n  ...\n`);
  expect(block("deepEqual").results).toMatchObject([{ expected: "1.0", actual: "2" }]);
  expect(block("greater").results[0].expected).toBeUndefined();
});

test("deep, long and endless input is bounded", () => {
  const deep = Array.from({ length: 900 }, (_, at) => `${"    ".repeat(at)}ok 1 - a`);
  expect(read(text(deep.reverse())).results.length).toBeLessThan(20);
  const flood = `ok 1 - a\n${"#\n".repeat(70_000)}not ok 1 - a\n`;
  expect(statuses(flood)).toEqual({ a: "failed" });
  const aliases = "not ok 1 - a\n  ---\n  x: &x [1, 1]\n  expected: [*x, *x]\n  actual: 1\n  ...\n";
  expect(read(aliases).results[0].expected).toBeUndefined();
});
