import fc from "fast-check";
import { expect, test } from "vitest";
import { adjusted } from "./adjustments.ts";
import { totalsOf } from "./scoring.ts";
import { studentView } from "./student-view.ts";

const caseOf = (group, status, feedback) => ({
  name: "a",
  group,
  status,
  feedback,
  points: 1,
  bonus: false,
});
const groups = [
  {
    name: "shown",
    points: 60,
    scoring: "each",
    bonus: false,
    cases: [caseOf("shown", "passed", "full")],
  },
  {
    name: "hidden",
    points: 40,
    scoring: "each",
    bonus: false,
    cases: [caseOf("hidden", "failed", "none")],
  },
];
const report = {
  view: "staff",
  notices: [],
  ...totalsOf(groups),
  cases: groups.flatMap(({ cases }) => cases),
  programs: [],
};
const change = (kind, amount, group) => ({ kind, amount, group, reason: `${kind} ${group}` });

test("adjustments apply in order, and a group's reaches the total", () => {
  const result = adjusted(report, [
    change("set", 10.1, "hidden"),
    change("add", 0.2),
    change("deduct", 10),
  ]);
  expect([result.scoreBeforeAdjustments, result.groups[1].score, result.score]).toEqual([
    60, 10.1, 63.27,
  ]);
});

test("a student sees no adjustment to a hidden group, and a set total out of all the points", () => {
  const partly = studentView(adjusted(report, [change("set", 10, "hidden"), change("add", -1)]));
  expect([partly.score, partly.maxScore, partly.adjustments]).toEqual([
    59,
    60,
    [change("add", -1)],
  ]);
  expect(studentView(adjusted(report, [change("set", 90)]))).toMatchObject({
    score: 90,
    maxScore: 100,
  });
});

test("only a set total gives a score to what could not be graded", () => {
  const ungraded = { ...report, status: "error", score: null };
  expect(adjusted(ungraded, [change("add", 5), change("deduct", 5)]).score).toBeNull();
  expect(adjusted(ungraded, [change("set", 100)])).toMatchObject({ status: "passed", score: 100 });
});

test("no adjustments take a score below zero or past two decimals", () => {
  const amount = fc.integer({ min: -100_000, max: 100_000 }).map((n) => n / 1000);
  const any = fc.tuple(
    fc.constantFrom("set", "add", "deduct"),
    amount,
    fc.constantFrom(undefined, "shown"),
  );
  fc.assert(
    fc.property(fc.array(any), (changes) => {
      const list = changes.map(([kind, n, group]) =>
        change(kind, kind === "add" ? n : Math.abs(n), group),
      );
      expect(String(adjusted(report, list).score)).toMatch(/^\d+(\.\d\d?)?$/);
    }),
    { seed: 1 },
  );
});
