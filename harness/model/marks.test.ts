import fc from "fast-check";
import { expect, test } from "vitest";
import { reportOf } from "../testing/reports.ts";
import { adjusted } from "./adjustments.ts";
import { isUnmarked, marked } from "./marks.ts";
import { studentView } from "./student-view.ts";

const basics = { name: "basics", points: 6, cases: [{}, { kind: "output" }] };
const itemsOf = (amounts) => amounts.map((points, at) => ({ name: `secret ${at}`, points }));
const design = (amounts, rest = {}) => ({
  name: "design",
  points: 10,
  rubric: itemsOf(amounts),
  cases: [],
  ...rest,
});
const markOf = (ticks, points) =>
  new Map([
    [
      "design",
      {
        ticked: ticks.map((at) => `secret ${at}`),
        adjustment: points && { points, reason: "secret reason" },
      },
    ],
  ]);
const change = (kind, amount, group) => ({ kind, amount, group, reason: "why" });
const report = reportOf([basics, design([-2, -1])]);

test("until it is marked, a group has no score, and the report says what waits", () => {
  expect(report).toMatchObject({ status: "failed", score: 3, maxScore: 16, unmarked: 10 });
  expect(report.groups[1]).toMatchObject({ status: "unmarked", score: null, maxScore: 10 });
  expect(reportOf([basics, design([1], { bonus: true })])).toMatchObject({
    maxScore: 6,
    unmarked: 10,
  });
  expect(isUnmarked(reportOf([basics, design([0], { points: 0 })]))).toBe(true);
  expect(reportOf([basics])).not.toHaveProperty("unmarked");
});

test.each([
  ["nothing ticked keeps all", [-2, -1], [], undefined, 10],
  ["deductions come off", [-2, -0.1, -0.2], [1, 2], undefined, 9.7],
  ["they stop at 0", [-8, -8], [0, 1], undefined, 0],
  ["gains start at 0", [4, 0, 6], [0], undefined, 4],
  ["they stop at the points", [8, 8], [0, 1], undefined, 10],
  ["a mixed rubric starts at the points", [-3, 1], [0, 1], undefined, 8],
  ["and so does one of remarks", [0], [0], undefined, 10],
  ["an item that is gone counts for nothing", [-2], [5], undefined, 10],
  ["an adjustment may pass the points", [-2], [], 1.5, 11.5],
  ["but not 0", [-2], [0], -20, 0],
  ["and it is added to the held result", [-8, -8], [0, 1], 1, 1],
])("%s", (_, amounts, ticks, adjustment, score) => {
  const result = marked(reportOf([basics, design(amounts)]), markOf(ticks, adjustment));
  expect([result.groups[1].score, result.score]).toEqual([score, 3 + score]);
  expect(result).not.toHaveProperty("unmarked");
});

test("a set group is a mark, a set total is final, and an add waits", () => {
  const outcome = (...changes) => {
    const { score, unmarked, groups } = adjusted(report, changes);
    return [score, unmarked, groups[1].score];
  };
  expect(outcome(change("set", 0, "design"))).toEqual([3, undefined, 0]);
  expect(outcome(change("add", 2, "design"))).toEqual([3, 10, null]);
  expect(outcome(change("add", 2))).toEqual([5, 10, null]);
  expect(outcome(change("set", 12))).toEqual([12, undefined, null]);
  expect(outcome(change("set", 12), change("set", 7, "design"))).toEqual([12, undefined, 7]);
});

test("a mark gives no total to work that the grader failed on", () => {
  const failed = reportOf([{ cases: [{ status: "error" }] }, design([-1])]);
  expect(marked(failed, markOf([]))).toMatchObject({ status: "error", score: null });
  const byHand = { ...reportOf([design([-1])]), status: "error", score: null };
  expect(studentView(marked(byHand, markOf([])))).toMatchObject({ status: "error", score: null });
});

const amount = fc.integer({ min: -1200, max: 1200 }).map((n) => n / 100);
const amounts = fc.array(amount, { minLength: 1, maxLength: 4 });
const ticks = fc.subarray([0, 1, 2, 3]);
const marks = fc
  .tuple(ticks, fc.option(amount, { nil: undefined }))
  .map(([some, points]) => markOf(some, points || undefined));
const maybeMarks = fc.oneof(marks, fc.constant(new Map()));
const changes = fc.array(
  fc
    .tuple(
      fc.constantFrom("set", "add", "deduct"),
      amount,
      fc.constantFrom(undefined, "basics", "design"),
    )
    .map(([kind, n, group]) => change(kind, kind === "add" ? n : Math.abs(n), group)),
  { maxLength: 3 },
);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });

test("ticks give from 0 to the points, the total follows, and the last mark alone counts", () => {
  check(amounts, ticks, marks, (some, ticked, earlier) => {
    const blank = reportOf([basics, design(some)]);
    const result = marked(blank, markOf(ticked));
    const { score } = result.groups[1];
    expect(String(score)).toMatch(/^(10|\d(\.\d\d?)?)$/);
    expect(result.score).toBe(Number((3 + score).toFixed(2)));
    expect(marked(marked(blank, earlier), markOf(ticked))).toEqual(result);
  });
});

test("bare totals and the student's view get the staff report's scores", () => {
  const scoresOf = ({ score, maxScore, unmarked, groups }) => [
    score,
    maxScore,
    unmarked,
    groups.map((group) => [group.status, group.score]),
  ];
  check(
    amounts,
    maybeMarks,
    changes,
    fc.constantFrom("full", "limited"),
    (some, given, list, feedback) => {
      const blank = reportOf([basics, design(some, { feedback })]);
      const { status, score, maxScore, unmarked, groups } = blank;
      const staff = adjusted(marked(blank, given), list);
      const bare = adjusted(marked({ status, score, maxScore, unmarked, groups }, given), list);
      const view = studentView(staff);
      expect(scoresOf(bare)).toEqual(scoresOf(staff));
      expect(scoresOf(view)).toEqual(scoresOf(staff));
      expect(JSON.stringify(view).includes("secret")).toBe(feedback === "full" && given.size > 0);
    },
  );
});

test("how a group without feedback was marked makes no difference to the view", () => {
  check(amounts, marks, amount, (some, given, set) => {
    const blank = reportOf([basics, design(some, { feedback: "none" })]);
    const view = studentView(
      adjusted(marked(blank, given), [change("set", Math.abs(set), "design")]),
    );
    expect(view).toEqual({ ...studentView(reportOf([basics])), hasHiddenCases: true });
  });
});
