import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { studentView } from "../model/student-view.ts";
import { findingFor, hostileReport, reportOf } from "../testing/reports.ts";
import { formats, renderReport } from "./render.ts";
import { describeFailure } from "./text/failure.ts";

const wrong = (at = 0) => findingFor(`${at}\n`, `${at}x\n`);
const many = (length, make = () => ({})) => Array.from({ length }, (_, at) => make(at));
const terminal = (report, options) => renderReport(report, "terminal", options);
const forPeople = formats.filter((format) => format !== "json");

test("the terminal opens with the score and the problems, and ends with tips and the table", async () => {
  const failure = {
    ...findingFor("a\nsum 3\n", "a\nsum 4\n"),
    input: { args: ["a b"], stdin: "1 2\n" },
  };
  const report = reportOf([
    {
      name: "basics",
      points: 40,
      cases: [{ name: "one" }, { name: "it's two", tip: "Add.", ...failure }],
    },
    { name: "style", points: 0, bonus: true, cases: [{ name: "tidy" }] },
  ]);
  expect(await terminal(report, { rerun: "casegrade test sum" })).toMatchInlineSnapshot(`
    "sum: 1 of 2 cases passed, and 1 of 1 optional case
    Score: 20 / 40 (50%)

    1 problem:
     1. basics › it's two: The output has "sum 4" on line 2, where "sum 3" is
        expected.

    ✗ basics › it's two: wrong output
      The output has "sum 4" on line 2, where "sum 3" is expected.
      Standard output:
                 1 │ a
        expected 2 │ sum 3
        yours    2 │ sum 4
                   │     ^
      Right: the exit code
      Arguments: 'a b'
      Input: 1 2
      Reproduce: casegrade test sum --only 'basics/it'\\''s two'

    Tip: basics: Add.

      Group    Passed     Score
    ✗ basics    1 / 2   20 / 40
    ✓ style     1 / 1            advice
    Score: 20 / 40 (50%)
    "
  `);
});

test("colour changes nothing but colour", async () => {
  const report = reportOf([
    { name: "a", cases: [{}, wrong()] },
    { name: "b", cases: [{}] },
  ]);
  const [plain, coloured] = [await terminal(report), await terminal(report, { colour: true })];
  expect(coloured).not.toBe(plain);
  expect(stripVTControlCharacters(coloured)).toBe(plain);
});

test("the caret stands under the difference, after wide characters and in a clipped line", async () => {
  const linesFor = async (start) => {
    const text = await terminal(reportOf([{ cases: [findingFor(`${start}a\n`, `${start}b\n`)] }]));
    return text.split("\n").filter((line) => line.includes("│"));
  };
  expect((await linesFor("日本e\u0301")).at(-1)).toMatch(/│ {6}\^$/);
  const [expected, yours, caret] = await linesFor("-".repeat(100));
  expect([expected.lastIndexOf("a"), yours.indexOf("b")]).toEqual([
    caret.length - 1,
    caret.length - 1,
  ]);
  expect(yours.length).toBeLessThanOrEqual(80);
});

test("a repeated failure is said once, and hundreds of failures stay short", async () => {
  const repeated = await terminal(reportOf([{ cases: many(300, () => wrong()) }]));
  expect(repeated.match(/The output has/g)).toHaveLength(2);
  expect(repeated).toContain("299 more cases failed in the same way.");
  const groups = [
    { name: "a", cases: [...many(300, wrong), ...many(300)] },
    { name: "b", cases: [wrong(-1)] },
  ];
  const distinct = await terminal(reportOf(groups));
  expect(distinct.split("\n").length).toBeLessThan(60);
  expect(distinct).toContain("-1x");
  expect(distinct).toContain("and 295 more");
});

test("`full` shows a generated input even when a written case failed alike", async () => {
  const found = { generated: { count: 9, shrunk: true }, input: { args: [], stdin: "-77\n" } };
  const report = reportOf([{ cases: [wrong(), { ...wrong(), ...found }] }]);
  expect(await terminal(report, { full: true })).toContain("Input: -77");
});

describe.each(forPeople)("%s", (format) => {
  const render = (report) => renderReport(report, format);

  test("gives a compiler's message once", async () => {
    const skipped = {
      status: "skipped",
      kind: "build",
      message: "The build failed.\nsum.c:1: oops",
    };
    const text = await render(reportOf([{ cases: many(40, () => skipped) }]));
    expect(text.match(/sum\.c:1: oops/g)).toHaveLength(1);
  });

  test("never rounds up to 100%", async () => {
    expect(await render(reportOf([{ cases: [...many(249), wrong()] }]))).toContain("99.6%");
    const worthless = await render(reportOf([{ cases: [{}, { ...wrong(), points: 0 }] }]));
    expect(worthless).not.toMatch(/[(>]100%/);
  });

  test("shows a grader's error with no score", async () => {
    const error = { status: "error", message: "gcc is missing.", hint: "Install gcc." };
    const text = await render(
      reportOf([
        { name: "a", points: 77, cases: [{}] },
        { name: "b", cases: [error] },
      ]),
    );
    for (const words of ["The grader failed", error.message, error.hint])
      expect(text).toContain(words);
    expect(text).not.toContain("/ 77");
  });

  test("gives the count and the tip of a limited group", async () => {
    const cases = [{}, {}, { ...wrong(), name: "MARKER", tip: "Try zero." }];
    const text = await render(
      studentView(reportOf([{ name: "hidden", feedback: "limited", cases }])),
    );
    expect(text).toContain("2 of 3 cases passed");
    expect(text).toContain("Try zero.");
    expect(text).not.toContain("MARKER");
  });

  test("shows how the submission was run, and all that is known of a failure", async () => {
    const failure = {
      ...wrong(),
      generated: { count: 200, shrunk: true },
      input: { args: [], stdin: "", call: "add(1, 2)", files: { "in.txt": "data" } },
      trace: [{ file: "sum.c", line: 9, function: "add", text: "return *p;" }],
      reproduce: "./sum --again",
    };
    const rest = {
      isolation: "none",
      notices: ["One\ntwo"],
      programs: [{ entry: "main.go", language: "Go" }],
    };
    const text = await render(reportOf([{ cases: [failure] }], rest));
    const facts = [
      "smallest failing input",
      "seed 42",
      "add(1, 2)",
      "in.txt",
      "sum.c:9, in add",
      "./sum --again",
    ];
    for (const fact of [...facts, "isolation: none", "two", "main.go (Go)"])
      expect(text).toContain(fact);
  });
});

test.each(formats)("%s lets no control character through", async (format) => {
  const unit = fc.constantFrom(
    ..."\0\x07\x1b\r\n\t\x7f\x9b\u202e\u2066\u2028 a#",
    "\ud800",
    "\udc00",
  );
  const property = fc.asyncProperty(fc.string({ unit }), async (text) => {
    const rendered = await renderReport(hostileReport(text), format, { rerun: text });
    expect(rendered).not.toMatch(/(?![\n\t])[\p{C}\p{Zl}]/u);
    if (format === "json") expect(JSON.parse(rendered)).toEqual(hostileReport(text));
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});

test("TAP has one plan, and no text can pass for a result or a directive", async () => {
  const text = await renderReport(hostileReport("a # SKIP \\\nok 9\n...\nBail out!"), "tap");
  const lines = text
    .trimEnd()
    .split("\n")
    .filter((line) => !/^(#| {2})/.test(line));
  expect(lines.slice(0, 2)).toEqual(["TAP version 14", `1..${lines.length - 2}`]);
  for (const line of lines.slice(2)) expect(line).toMatch(/^(not )?ok \d - (\\.|[^\\#])*$/);
  const block = /^ {2}---\n(.*?)^ {2}\.\.\.$/ms.exec(text)[1];
  expect(parse(block).details).toContain("Bail out!");
});

test("in TAP and JUnit, limited and unbuilt cases fail, and bonus cases do not", async () => {
  const report = studentView(
    reportOf([
      { name: "hidden", feedback: "limited", cases: [{}, wrong()] },
      { name: "unbuilt", cases: [{ status: "skipped", kind: "build", message: "No." }] },
      { name: "extra", bonus: true, feedback: "limited", cases: [wrong()] },
      { name: "style", bonus: true, points: 0, cases: [wrong()] },
    ]),
  );
  expect((await renderReport(report, "tap")).match(/^not ok.*/gm)).toEqual([
    "not ok 1 - hidden › 2 cases with limited feedback",
    "not ok 2 - unbuilt › case 1",
    "not ok 3 - extra › 1 case with limited feedback # TODO bonus",
    "not ok 4 - style › case 1 # TODO advice",
  ]);
  expect(await renderReport(report, "junit")).toContain(
    '<testsuites name="sum" tests="4" failures="2" errors="0" time="0.000">',
  );
});

test("one failure can be described alone, with its tip", () => {
  const [result] = reportOf([{ cases: [{ ...wrong(), tip: "Count again." }] }]).cases;
  expect(describeFailure(result)).toMatch(/^The output has "0x".*0x.*Tip: Count again\.$/s);
});

test("a bonus of which nothing passes is folded, unless it is all that was run", async () => {
  const extra = { name: "extra", points: 5, bonus: true, cases: many(4, wrong) };
  const basics = { name: "basics", cases: [{}] };
  const inFull = async (...groups) =>
    (await terminal(reportOf(groups))).match(/Standard output/g)?.length ?? 0;
  const openCards = async (...groups) =>
    (await renderReport(reportOf(groups), "html")).match(/<details[^>]* open/g)?.length ?? 0;
  expect(await terminal(reportOf([basics, extra]))).toContain("○ extra (bonus): The output");
  const unfinished = await terminal(reportOf([{ ...basics, cases: [wrong()] }, extra]));
  expect(unfinished).toContain("○ Optional work that can wait: extra.");
  expect([await inFull(basics, extra), await openCards(basics, extra)]).toEqual([0, 0]);
  expect([await inFull(extra), await openCards(extra)]).toEqual([1, 1]);
  expect(await inFull(basics, { ...extra, cases: [{}, ...extra.cases] })).toBe(1);
  expect(await inFull(basics, { ...extra, points: 0 })).toBe(1);
});
