import { expect, test } from "vitest";
import { adjusted } from "../model/adjustments.ts";
import { marked } from "../model/marks.ts";
import { studentView } from "../model/student-view.ts";
import { reportOf } from "../testing/reports.ts";
import { Overview } from "./overview/overview.ts";
import { formats, renderReport } from "./render.ts";

const basics = { name: "basics", points: 6, cases: [{}, {}] };
const rubric = [
  { name: "long <b>functions", points: -2 },
  { name: "poor names", points: -1 },
];
const design = { name: "design", points: 10, rubric, cases: [] };
const unmarked = reportOf([basics, design]);
const mark = { ticked: [rubric[0].name], adjustment: { points: 0.5, reason: "neat\x1b[2J tests" } };
const marks = new Map([["design", mark]]);
const gradescope = async (report) => JSON.parse(await renderReport(report, "gradescope"));

test.each(formats.filter((format) => format !== "json"))(
  "%s gives no grade before the marks",
  async (format) => {
    for (const report of [unmarked, studentView(unmarked), reportOf([design])]) {
      const text = (await renderReport(report, format, { width: 200 })).replace(
        /<style>.*<\/style>/s,
        "",
      );
      expect(text).toMatch(
        report.cases.length > 0 ? /not the grade: staff will mark 10 more/ : /No score yet/,
      );
      expect(text).not.toMatch(/Score: |\d%|full marks|\b0 \/|\/ 16|"badge">Passed|poor names/);
    }
  },
);

test("test runners get a skipped test, which is no pass and no failure", async () => {
  expect(await renderReport(unmarked, "tap")).toContain(
    "ok 3 - design › rubric # SKIP not marked yet",
  );
  expect(await renderReport(unmarked, "junit")).toMatch(
    /name="design" tests="1" failures="0" errors="0" skipped="1".*<skipped /s,
  );
});

test("Gradescope gets no total, and a score on each test, that add up to the cases' points", async () => {
  const pooled = { name: "pooled", points: 4, scoring: "all", cases: [{}, { kind: "output" }] };
  for (const feedback of ["full", "none"]) {
    const { score, tests } = await gradescope(reportOf([basics, pooled, { ...design, feedback }]));
    const sum = (key) => tests.reduce((total, each) => total + each[key], 0);
    expect([score, sum("score"), sum("max_score")]).toEqual([undefined, 6, 10]);
    const final = await gradescope(marked(reportOf([basics, { ...design, feedback }]), marks));
    expect(final.score).toBe(14.5);
    expect(final.tests.slice(2)).toMatchObject([
      { score: 8.5, max_score: 10, visibility: feedback === "none" ? "hidden" : "visible" },
    ]);
  }
});

test.each(["terminal", "html"])(
  "%s shows the ticked items and the adjustment, as text",
  async (format) => {
    const text = await renderReport(studentView(marked(unmarked, marks)), format);
    expect(text).toMatch(/14\.5 \/ 16.*8\.5 \/ 10.*functions.*Adjusted: neat.* tests/s);
    expect(text).toContain(format === "html" ? "long &lt;b&gt;functions" : "-2  long <b>functions");
    expect(text).not.toContain("poor names");
    expect(text).not.toContain("\x1b");
  },
);

test("where items give points, those that were missed are shown too", async () => {
  const report = reportOf([
    {
      ...design,
      rubric: [
        { name: "clear", points: 4 },
        { name: "right", points: 6 },
      ],
    },
  ]);
  const text = await renderReport(
    marked(report, new Map([["design", { ticked: ["clear"] }]])),
    "terminal",
  );
  expect(text).toContain("  +4  clear\n   0  right (6 points not earned)");
});

test("an override's mark is not shown as a rise from zero", async () => {
  const report = adjusted(reportOf([design]), [
    { kind: "set", amount: 7, group: "design", reason: "good" },
  ]);
  expect(await renderReport(report, "html")).toContain("The score was adjusted</b>");
});

test("the overview leaves unmarked students out of its scores", () => {
  const overview = new Overview("sum");
  for (const [id, report] of Object.entries({ ann: marked(unmarked, marks), bob: unmarked })) {
    overview.add({ id, name: id, aliases: [], late: false }, report, id);
  }
  const page = overview.render();
  expect(page).toContain('Mean</dt><dd class="value">14.5<');
  expect(page).toContain("without 1 unmarked student");
  expect(JSON.parse(/id="rows">(.*?)<\/script>/.exec(page)[1])).toMatchObject([
    { values: [14.5, 6, 8.5], badges: [] },
    { values: [null, 6, null], badges: [["unmarked", "optional"]] },
  ]);
});
