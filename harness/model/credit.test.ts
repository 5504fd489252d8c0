import fc from "fast-check";
import { expect, test } from "vitest";
import { renderGradescope } from "../report/gradescope.ts";
import { sumOf } from "../support/collections.ts";
import { reportOf } from "../testing/reports.ts";
import { studentView } from "./student-view.ts";

const seeded = { seed: 12, numRuns: 100 };
const credit = fc.oneof(
  fc.double({ min: 0, max: 1, noNaN: true }),
  fc.constantFrom(1, 0.999, 1 / 3),
);
const points = fc.integer({ min: 1, max: 2000 }).map((hundredths) => hundredths / 100);
const partial = fc.record({ kind: fc.constant("output"), credit, points });
const cases = fc
  .tuple(partial, fc.array(fc.oneof(partial, fc.record({ points })), { maxLength: 6 }))
  .map(([first, rest]) => [first, ...rest]);
const groups = fc
  .array(fc.record({ cases, points: fc.option(points, { nil: undefined }) }), {
    minLength: 1,
    maxLength: 3,
  })
  .map((all) => all.map((group, at) => ({ ...group, name: `group ${at}` })));
const changed = (all, change) =>
  all.map((group) => ({
    ...group,
    cases: group.cases.map((each) => ({ ...each, ...change(each) })),
  }));

test("a score with credit is the weighted sum, and stays below full marks", () => {
  const property = fc.property(groups, (all) => {
    const { status, score, maxScore, groups: results } = reportOf(all);
    const wanted = sumOf(all, (group) => {
      const rate = group.points ? group.points / sumOf(group.cases, (each) => each.points) : 1;
      return rate * sumOf(group.cases, (each) => each.points * (each.credit ?? 1));
    });
    expect(Math.abs(score - wanted)).toBeLessThan(0.0101);
    expect([status, score < maxScore]).toEqual(["failed", true]);
    for (const group of results) expect(group.score).toBeLessThan(group.maxScore);
  });
  fc.assert(property, seeded);
});

test("credit counts only on a failed case, in a group that scores each case", () => {
  const property = fc.property(groups, (all) => {
    const skipped = changed(all, ({ kind }) => kind && { status: "skipped" });
    expect(reportOf(skipped).score).toBe(reportOf(changed(all, () => ({ credit: 0 }))).score);
    expect(reportOf(all.map((group) => ({ ...group, scoring: "all" }))).score).toBe(0);
  });
  fc.assert(property, seeded);
});

test("a credit of k / n scores as k of n cases do", () => {
  const property = fc.property(
    points,
    fc.integer({ min: 1, max: 24 }),
    fc.nat(),
    (worth, n, some) => {
      const k = some % n;
      const single = Array.from({ length: n }, (_, at) => (at < k ? {} : { kind: "output" }));
      const scoreOf = (list) => reportOf([{ points: worth, cases: list }]).score;
      expect(scoreOf([{ kind: "output", credit: k / n }])).toBe(scoreOf(single));
    },
  );
  fc.assert(property, { ...seeded, examples: [[0.03, 6, 1]] });
});

test("Gradescope's tests add up to the score", () => {
  const property = fc.property(groups, (all) => {
    const { score, tests } = JSON.parse(renderGradescope(reportOf(all)));
    expect(sumOf(tests, (each) => each.score)).toBeCloseTo(score, 6);
    for (const each of tests) expect(each.score).toBeLessThanOrEqual(each.max_score);
  });
  fc.assert(property, seeded);
});

test("a hidden case's credit and parts change nothing that a student sees", () => {
  const viewWith = (share) => {
    const parts = [{ name: `part ${share}`, status: "failed" }];
    return studentView(
      reportOf([{ cases: [{}, { kind: "output", feedback: "none", credit: share, parts }] }]),
    );
  };
  fc.assert(
    fc.property(credit, (share) => void expect(viewWith(share)).toEqual(viewWith(0))),
    seeded,
  );
});
