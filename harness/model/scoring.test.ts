import fc from "fast-check";
import { expect, test } from "vitest";
import { fraction, hundredths, isLess, share, sum, zero } from "../support/fraction.ts";
import { reportOf } from "../testing/reports.ts";

const seeded = { seed: 7, numRuns: 500 };
const failed = { status: "failed" };
const passes = (length) => Array.from({ length }, () => ({}));
const totals = (...groups) => {
  const { status, score, maxScore } = reportOf(groups);
  return [status, score, maxScore];
};

test("fractions are the decimals that people write, and add up exactly", () => {
  expect(sum([fraction(0.1), fraction(0.2)])).toEqual(fraction(0.3));
  expect(fraction(1e21)).toEqual({ top: 10n ** 21n, bottom: 1n });
  expect(hundredths(fraction(1.005))).toBe(101);
  expect(share(fraction(5), zero, zero)).toEqual(zero);
  expect([isLess(zero, fraction(1e-9)), isLess(zero, zero)]).toEqual([true, false]);
});

test("the shares of an amount add up to it", () => {
  const amount = fc
    .integer({ min: 1, max: 1e6 })
    .map((thousandths) => fraction(thousandths / 1000));
  const property = fc.property(amount, fc.array(amount, { minLength: 1 }), (whole, weights) => {
    expect(sum(weights.map((weight) => share(whole, weight, sum(weights))))).toEqual(whole);
  });
  fc.assert(property, seeded);
});

test("cases are worth their points, or in a group with points, their share", () => {
  const cases = [failed, failed, { points: 4 }];
  expect(totals({ cases })).toEqual(["failed", 4, 6]);
  expect(totals({ points: 30, cases })).toEqual(["failed", 20, 30]);
  expect(totals({ points: 30, scoring: "all", cases })).toEqual(["failed", 0, 30]);
});

test("only the result is rounded, and never up to full marks", () => {
  const third = (name) => ({ name, points: 1, cases: [{}, failed, failed] });
  expect(totals(third("a"), third("b"), third("c"))).toEqual(["failed", 1, 3]);
  expect(totals({ points: 1, cases: [...passes(249), failed] })).toEqual(["failed", 0.99, 1]);
});

test("a bonus comes on top, and failing it fails nothing", () => {
  const bonus = { name: "extra", bonus: true, points: 4, cases: [{}, failed] };
  expect(totals({ cases: [{}] }, bonus)).toEqual(["passed", 3, 1]);
  expect(totals({ cases: [{}, { bonus: true }, { ...failed, bonus: true }] })).toEqual([
    "passed",
    2,
    1,
  ]);
});

test("a skipped case earns nothing, and a grader's error leaves no score", () => {
  expect(totals({ cases: [{}, { status: "skipped" }] })).toEqual(["failed", 1, 2]);
  const bonus = { name: "extra", bonus: true, cases: [{ status: "error" }] };
  expect(totals({ cases: [{}] }, bonus)).toEqual(["error", null, 1]);
});

test("a group gives the tips of the cases that did not pass, each once", () => {
  const cases = [{ tip: "a" }, { ...failed, tip: "b" }, { ...failed, tip: "b" }];
  expect(reportOf([{ cases }]).groups[0].tips).toEqual(["b"]);
});

test("full marks mean that all passed, and fixing a case never lowers the score", () => {
  const points = fc.integer({ min: 1, max: 5000 }).map((amount) => amount / 100);
  const result = fc.record({ points, status: fc.constantFrom("passed", "passed", "failed") });
  const group = fc.record({
    points: fc.option(points, { nil: undefined }),
    scoring: fc.constantFrom("each", "all"),
    cases: fc.array(result, { minLength: 1, maxLength: 4 }),
  });
  const property = fc.property(group, fc.array(group, { maxLength: 2 }), (first, rest) => {
    const [status, score, maxScore] = totals(first, ...rest);
    expect(score >= 0 && score <= maxScore).toBe(true);
    expect(score === maxScore).toBe(status === "passed");
    const cases = first.cases.with(0, { ...first.cases[0], status: "passed" });
    expect(totals({ ...first, cases }, ...rest)[1]).toBeGreaterThanOrEqual(score);
  });
  fc.assert(property, seeded);
});
