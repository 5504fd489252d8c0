import fc from "fast-check";
import { expect, test } from "vitest";
import { studentView } from "../model/student-view.ts";
import { findingFor, reportOf } from "../testing/reports.ts";
import { renderGradescope } from "./gradescope.ts";

const resultsOf = (report) => JSON.parse(renderGradescope(report));
const visibleOf = ({ output, tests }) => [output, tests.filter((t) => t.visibility === "visible")];
const cents = (tests, key) => tests.reduce((sum, t) => sum + Math.round((t[key] ?? 0) * 100), 0);
const wrong = findingFor("right\n", "wrong\n");

const anyCase = fc.record({
  status: fc.constantFrom("passed", "passed", "failed"),
  feedback: fc.constantFrom("full", "full", "limited", "none"),
  points: fc.constantFrom(1, 1, 0, 0.125, 7),
});
const cases = fc.array(anyCase, { minLength: 1, maxLength: 7 });
const anyGroup = fc.record({
  points: fc.constantFrom(undefined, 0, 1, 10, 2.5),
  scoring: fc.constantFrom("each", "each", "all"),
  bonus: fc.constantFrom(false, false, true),
  cases,
});
const anyGroups = fc.oneof(
  fc
    .array(anyGroup, { minLength: 1, maxLength: 4 })
    .map((groups) => groups.map((group, at) => ({ ...group, name: `g${at}` }))),
  cases.map((flat) => [{ cases: flat.map((each, at) => ({ ...each, bonus: at % 3 === 1 })) }]),
);

test("the tests' points add up to the report's, in both views", () => {
  fc.assert(
    fc.property(anyGroups, fc.boolean(), (groups, forStudent) => {
      const report = forStudent ? studentView(reportOf(groups)) : reportOf(groups);
      const { score, tests } = resultsOf(report);
      expect(score).toBe(report.score);
      expect(cents(tests, "score")).toBe(Math.round(report.score * 100));
      expect(cents(tests, "max_score")).toBe(Math.round(report.maxScore * 100));
      if (forStudent) expect(tests.filter((t) => t.visibility !== "visible")).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("how hidden cases went changes nothing that is visible", () => {
  const withHidden = (groups, status) =>
    groups.map((group) => ({
      ...group,
      cases: group.cases.map((each) => (each.feedback === "none" ? { ...each, status } : each)),
    }));
  fc.assert(
    fc.property(anyGroups, (groups) => {
      const [a, b] = ["passed", "failed"].map((status) => reportOf(withHidden(groups, status)));
      expect(visibleOf(resultsOf(a))).toEqual(visibleOf(resultsOf(b)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("each level of feedback has its entries", () => {
  const { tests } = resultsOf(
    reportOf([
      { name: "a", points: 10, cases: [{}, wrong, {}] },
      { name: "b", feedback: "limited", cases: [{}, { ...wrong, tip: "Think." }] },
      { name: "c", feedback: "none", cases: [{ points: 3 }] },
      { name: "d", points: 4, scoring: "all", bonus: true, cases: [{}] },
    ]),
  );
  expect(tests.map((t) => `${t.visibility} ${t.name} ${t.score}/${t.max_score}`)).toEqual([
    "visible a › case 1 3.34/3.34",
    "visible a › case 2 0/3.33",
    "visible a › case 3 3.33/3.33",
    "visible b 1/2",
    "visible d › case 1 (bonus) undefined/undefined",
    "visible d 4/0",
    "hidden b › case 1 undefined/undefined",
    "hidden b › case 2 undefined/undefined",
    "hidden c › case 1 3/3",
  ]);
  expect(tests[1].output).toContain("wrong");
  expect(tests[3].output).toBe("1 of 2 cases passed (2 cases not shown).\nTip: Think.");
  expect(tests[7].output).toContain("wrong");
  expect(new Set(tests.map((t) => t.output_format))).toEqual(new Set(["text"]));
});

test.each(["full", "limited", "none"])("a grader error (%s) leaves no score at all", (feedback) => {
  const failure = { status: "error", message: "ref.ts threw", feedback };
  const results = resultsOf(reportOf([{ cases: [{}, failure] }]));
  expect(JSON.stringify(results)).not.toMatch(/score"/);
  expect(results.output).toContain("The grader failed");
  expect(JSON.stringify(visibleOf(results))).not.toContain("ref.ts");
  expect(results.tests.at(-1).output).toContain("ref.ts");
});
