import { isUnmarked } from "../model/marks.ts";
import type { CaseResult, GroupResult, Report } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { harmless, harmlessLine } from "../support/harmless.ts";
import { apportion, type Marks } from "./apportion.ts";
import { hiddenEntries, isPending, type TestEntry, visibleEntries } from "./gradescope-entries.ts";
import { maxScoreSoFar } from "./mark-wording.ts";
import { circumstances, passedLine, scoreLine, whyNoScore } from "./wording.ts";

export const unfinishedNote =
  "UNFINISHED: grading was stopped before its end, perhaps by a time limit. This is no final result.";

/** Gradescope's results.json. It shows students the student's view, and staff the rest too. */
export function renderGradescope(report: Report): string {
  const view = studentView(report);
  const has = (group: GroupResult, test: (result: CaseResult) => boolean): boolean =>
    report.cases.some((result) => result.group === group.name && test(result));
  const isScored = (group: GroupResult): boolean =>
    group.scoring === "each" || !has(group, ({ feedback }) => feedback === "none");
  const visible = new Map(
    view.groups.map((group) => {
      const isOver = !has(group, (result) => result.feedback !== "none" && isPending(result));
      return [group.name, visibleEntries(view, group, { isScored: isScored(group), isOver })];
    }),
  );
  const hidden =
    report.view === "student"
      ? []
      : report.groups.flatMap((group) =>
          hiddenEntries(report, group, visible.get(group.name) ?? []),
        );
  const unscored = view.groups.filter((group) => !isScored(group));
  const shown = visibleMarks(view, unscored);
  const rest = report.score === null ? undefined : without(soFar(report), [shown]);
  const isFinal = !report.cases.some(isPending);
  const tests = [
    ...testsOf([...visible.values()].flat(), "visible", rest && shown),
    ...testsOf(hidden, "hidden", rest),
  ];
  const summary = summaryOf(view, report.score === null, isFinal);
  if (rest && isUnmarked(report)) {
    // Without a total, Gradescope needs a score on each test. Their sum is the autograder's part.
    const scored = tests.map((test) => ({
      ...test,
      score: test.score ?? 0,
      max_score: test.max_score ?? 0,
    }));
    return resultsJson(summary, { tests: scored });
  }
  return resultsJson(summary, {
    score: isFinal ? (report.score ?? undefined) : undefined,
    tests,
  });
}

/** Results that say this, and hold no score at all. */
export function unscoredResults(output: string): string {
  return resultsJson(output, { tests: [] });
}

function resultsJson(output: string, rest: object): string {
  const results = { output: harmless(output), output_format: "text", stdout_visibility: "hidden" };
  return `${JSON.stringify({ ...results, visibility: "visible", ...rest }, null, 2)}\n`;
}

function summaryOf(view: Report, isError: boolean, isFinal: boolean): string {
  const outcome = isError ? [whyNoScore(view)] : isFinal ? [passedLine(view)] : [];
  if (isFinal && !isError && view.groups.length > 0) outcome.push(scoreLine(view));
  const notes = view.notices.map((notice) => `Note: ${notice}`);
  return [...(isFinal ? [] : [unfinishedNote]), ...circumstances(view), ...notes, ...outcome].join(
    "\n",
  );
}

// Gradescope adds up the tests' scores where there is no total, so without `total` there are none.
function testsOf(
  entries: TestEntry[],
  visibility: string,
  total: Marks | undefined,
): { score?: number; max_score?: number }[] {
  const portions = entries.flatMap(({ portion }) => portion ?? []);
  const marks = (total ? apportion(portions, total) : []).values();
  return entries.map(({ name, status, output, portion }) => {
    const mark = portion && marks.next().value;
    return {
      name: harmlessLine(name),
      name_format: "text",
      status,
      score: mark?.score,
      max_score: mark?.maxScore,
      output: harmless(output),
      output_format: "text",
      visibility,
    };
  });
}

function visibleMarks(view: Report, unscored: readonly GroupResult[]): Marks {
  if (unscored.length === view.groups.length) return { score: 0, maxScore: 0 };
  const parts = unscored.map(({ score, maxScore, bonus }) => ({
    score,
    maxScore: bonus ? 0 : maxScore,
  }));
  return without(soFar(view), parts);
}

type Total = Pick<Report, "score" | "maxScore">;

function soFar(report: Report): Total {
  return { score: report.score, maxScore: maxScoreSoFar(report) };
}

function without(whole: Total, parts: readonly Total[]): Marks {
  return {
    score: parts.reduce((left, { score }) => left - (score ?? 0), whole.score ?? 0),
    maxScore: parts.reduce((left, { maxScore }) => left - maxScore, whole.maxScore),
  };
}
