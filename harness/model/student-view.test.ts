import fc from "fast-check";
import { expect, test } from "vitest";
import { reportOf } from "../testing/reports.ts";
import { studentView } from "./student-view.ts";

const seeded = { seed: 7, numRuns: 300 };
const status = fc.constantFrom("passed", "failed", "skipped", "error");
const suites = fc.array(
  fc.record({
    points: fc.option(fc.nat(50), { nil: undefined }),
    scoring: fc.constantFrom("each", "all"),
    bonus: fc.boolean(),
    cases: fc.array(
      fc.record({
        status,
        feedback: fc.constantFrom("full", "limited", "none"),
        points: fc.integer({ min: 1, max: 5 }),
      }),
      { minLength: 1, maxLength: 4 },
    ),
  }),
  { minLength: 1, maxLength: 3 },
);

function reportWith(groups, change) {
  return reportOf(
    groups.map((group, at) => ({
      ...group,
      name: `group ${at}`,
      cases: group.cases.map((result) => ({ ...result, ...change(result) })),
    })),
  );
}

test("no word of a limited or hidden case, or of a grader's error, reaches a student", () => {
  const secret = { message: "MARKER", stderr: "MARKER", input: { args: [], stdin: "MARKER" } };
  const property = fc.property(suites, (groups) => {
    const report = reportWith(groups, ({ feedback, status }) => {
      if (feedback !== "full") return { ...secret, name: "MARKER" };
      return status === "error" ? secret : {};
    });
    expect(JSON.stringify(studentView(report))).not.toContain("MARKER");
  });
  fc.assert(property, seeded);
});

test("how the cases without feedback went makes no difference to the view", () => {
  const property = fc.property(suites, status, (groups, other) => {
    const changed = { status: other, tip: "hidden", message: "hidden", publicCause: true };
    const after = reportWith(groups, ({ feedback }) => (feedback === "none" ? changed : {}));
    expect(studentView(after)).toEqual(studentView(reportWith(groups, () => ({}))));
  });
  fc.assert(property, seeded);
});

test("limited feedback changes no total, and a view of a view is the same", () => {
  const property = fc.property(suites, (groups) => {
    const report = reportWith(groups, () => ({ feedback: "limited" }));
    const view = studentView(report);
    expect(view).toEqual({ ...report, view: "student", cases: [] });
    expect(studentView(view)).toEqual(view);
  });
  fc.assert(property, seeded);
});

test("a hidden case keeps its share of the group's points", () => {
  const view = studentView(
    reportOf([{ points: 30, cases: [{}, { feedback: "none", points: 2 }] }]),
  );
  expect([view.score, view.maxScore, view.groups[0].total]).toEqual([10, 10, 1]);
});

test("a failed build is told once, even when every case is limited", () => {
  const unbuilt = { status: "skipped", kind: "build", message: "No main.", publicCause: true };
  const limited = { name: "limited", feedback: "limited", cases: [unbuilt, unbuilt] };
  expect(studentView(reportOf([limited])).notices).toEqual(["No main."]);
  expect(studentView(reportOf([limited, { cases: [unbuilt] }])).notices).toEqual([]);
});
