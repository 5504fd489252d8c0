// What every format says in the same words. Text from the report is not yet made harmless here.

import { flatGroupName } from "../model/assignment.ts";
import type { FailureKind } from "../model/finding.ts";
import { isUnmarked } from "../model/marks.ts";
import type { CasePart, CaseResult, GroupResult, Report } from "../model/report.ts";
import { groupsOf, sumOf } from "../support/collections.ts";
import { count, withCommas } from "../support/text.ts";
import { hasPointsToShow, markLabel, maxScoreSoFar, unmarkedNote } from "./mark-wording.ts";

const kindLabels: Record<FailureKind, string> = {
  output: "wrong output",
  exit: "wrong exit code",
  dialogue: "wrong turn",
  crash: "crashed",
  time: "time limit",
  memory: "memory limit",
  "output-limit": "output limit",
  "missing-file": "missing file",
  build: "build failed",
  "memory-error": "memory error",
  leak: "memory leak",
  rule: "rule broken",
  style: "style problems",
  test: "failed tests",
  flaky: "flaky",
  "missed-bug": "missed bugs",
  requires: "not run",
};

export const graderFailedNote =
  "The grader failed, so there is no score. The submission did not cause this.";

export const notTheGrade = "This is not your grade: hidden cases count too.";

export function whyNoScore({ unreadable }: Pick<Report, "unreadable">): string {
  if (!unreadable) return graderFailedNote;
  return `There is no score. ${unreadable.message}. ${unreadable.hint ?? ""}`.trim();
}

export const toneSymbols = { passed: "✓", failed: "✗", error: "!", optional: "○", neutral: "•" };

/** How an outcome looks. A failure that does not fail the run is "optional", and marking by hand "neutral". */
export type Tone = keyof typeof toneSymbols;

export function groupTone({ status, bonus }: Pick<GroupResult, "status" | "bonus">): Tone {
  if (status === "unmarked" || status === "marked") return "neutral";
  return status === "failed" && bonus ? "optional" : status;
}

export function caseTone({ status, bonus }: CaseResult): Tone {
  return groupTone({ status: status === "skipped" ? "failed" : status, bonus });
}

export function partTone({ status }: CasePart): Tone {
  return status === "skipped" ? "optional" : status;
}

export function failureLabel(result: CaseResult): string {
  const { status, kind, input, publicCause, credit, message = "" } = result;
  if (kind === "leak" && message.includes("was never closed")) return "file not closed";
  if (status === "error") return publicCause ? "not run" : "grader error";
  const label = kind === "output" && input?.call ? "wrong result" : kindLabels[kind ?? "output"];
  if (credit) return `${label}, ${creditLabel(credit)}`;
  return status === "skipped" && kind !== "requires" ? `could not be run (${label})` : label;
}

/** "66.6% credit". Rounded down, so that a case that failed never shows 100%. */
export function creditLabel(credit: number): string {
  const percent = Math.floor(credit * 1000 + 1e-6) / 10;
  return `${percent === 0 ? "under 0.1" : percent}% credit`;
}

export function isFlat({ groups }: Report): boolean {
  return groups.length === 1 && groups[0]?.name === flatGroupName && !groups[0].rubric;
}

/** Whether `status` says nothing, as there is no case that could fail. */
export function isAllByHand({ groups, hasHiddenCases }: Report): boolean {
  return !hasHiddenCases && groups.length > 0 && groups.every(({ rubric }) => rubric);
}

/** Whether to look neutral, as a passed run alone does not make the work right. */
export function isUndecided(report: Report): boolean {
  const { status, hasHiddenCases = false } = report;
  return status === "passed" && (hasHiddenCases || isUnmarked(report) || isAllByHand(report));
}

export function caseTitle(report: Report, { group, name }: CaseResult): string {
  return isFlat(report) ? name : `${group} › ${name}`;
}

/** Why failing this does not fail the run, if it does not. */
export function optionalLabel(worth: number, bonus: boolean): "bonus" | "advice" | undefined {
  if (!bonus) return undefined;
  return worth === 0 ? "advice" : "bonus";
}

export function caseOptionalLabel(report: Report, result: CaseResult): string | undefined {
  if (!result.bonus || result.status === "error") return undefined;
  const group = report.groups.find(({ name }) => name === result.group);
  return optionalLabel(group?.bonus ? group.maxScore : result.points, true);
}

export function groupRemarks(report: Report, group: GroupResult): string[] {
  const unseen = unseenCases(report, group).total;
  const listed = report.cases.filter((result) => result.group === group.name);
  return [
    listed.some(({ kind }) => kind === "requires") && "not run",
    listed.some(({ credit }) => credit) && "partial credit",
    markLabel(group),
    optionalLabel(group.maxScore, group.bonus),
    scoringLabel(group),
    unseen > 0 && `${count(unseen, "case")} not shown`,
  ].filter((remark) => typeof remark === "string");
}

/** How a group is scored, unless each of its cases earns its own points. */
export function scoringLabel({ scoring }: GroupResult): string | undefined {
  return { each: undefined, all: "all or nothing", lowest: "scored by its worst case" }[scoring];
}

/** The cases of a group that a student's view counts, and does not list. */
export function unseenCases(report: Report, group: GroupResult): { passed: number; total: number } {
  const listed = report.cases.filter((result) => result.group === group.name);
  const passed = listed.filter(({ status }) => status === "passed").length;
  return { passed: group.passed - passed, total: group.total - listed.length };
}

/** "3 / 4". Empty for a group that is marked by hand. */
export function groupPasses({ passed, total, rubric }: GroupResult): string {
  return rubric ? "" : `${passed} / ${total}`;
}

/** "20 / 40", or "– / 40" until it is marked. Empty when the report has no score, or the group is advice. */
export function groupScore(report: Report, group: GroupResult): string {
  const { status, score, maxScore, bonus } = group;
  if (report.score === null || status === "error" || (bonus && maxScore === 0)) return "";
  if (score === null) return `– / ${maxScore}`;
  return `${bonus ? "+" : ""}${score} / ${maxScore}`;
}

/** Rounded down, and left out where it would pass a failed run off as perfect, or a part as the grade. */
export function percentage(report: Report): string | undefined {
  const { score, maxScore, status, hasHiddenCases } = report;
  if (score === null || maxScore === 0 || hasHiddenCases || isUnmarked(report)) return undefined;
  if (status !== "passed" && score >= maxScore) return undefined;
  return `${Math.floor((Math.round(score * 100) * 1000) / Math.round(maxScore * 100)) / 10}%`;
}

export function scoreLine(report: Report): string {
  const { score, maxScore, status, hasHiddenCases, groups } = report;
  if (score === null) return whyNoScore(report);
  if (isUnmarked(report)) {
    const soFar = `Score so far: ${score} / ${maxScoreSoFar(report)}. `;
    return (hasPointsToShow(report) ? soFar : "") + unmarkedNote(report);
  }
  if (hasHiddenCases) {
    return groups.length === 0
      ? notTheGrade
      : `Score so far: ${score} / ${maxScore}. ${notTheGrade}`;
  }
  const percent = percentage(report);
  const isFull = status === "passed" && maxScore > 0 && score >= maxScore;
  return `Score: ${score} / ${maxScore}${percent ? ` (${percent})` : ""}${isFull ? ", full marks" : ""}`;
}

/** Bonus cases are counted apart, so that work with full marks does not look half done. */
export function passedLine(report: Report): string {
  const { groups, cases } = report;
  if (isAllByHand(report)) return "No cases to run";
  const optional = [
    ...groups.filter(({ bonus }) => bonus),
    ...cases
      .filter(({ bonus, group }) => bonus && !groups.find(({ name }) => name === group)?.bonus)
      .map(({ status }) => ({ passed: Number(status === "passed"), total: 1 })),
  ];
  const tally = (key: "passed" | "total"): [required: number, optional: number] => {
    const extra = sumOf(optional, (each) => each[key]);
    return [sumOf(groups, (group) => group[key]) - extra, extra];
  };
  const [[passed, extraPassed], [total, extraTotal]] = [tally("passed"), tally("total")];
  const extra = `${withCommas(extraPassed)} of ${count(extraTotal, "optional case")}`;
  if (total === 0)
    return extraTotal > 0 ? `${extra} passed` : "No results are shown for this assignment";
  return `${withCommas(passed)} of ${count(total, "case")} passed${extraTotal > 0 ? `, and ${extra}` : ""}`;
}

/** Each tip once, after its group's name if it has just one group. */
export function tipsOf(report: Report): string[] {
  const all = report.groups.flatMap(({ name, tips }) =>
    tips.map((tip) => ({ name, tip: tip.trim() })),
  );
  return groupsOf(all, ({ tip }) => tip).map(([{ name, tip }, other]) =>
    isFlat(report) || other ? tip : `${name}: ${tip}`,
  );
}

/** How the submission was run, where that is worth knowing. */
export function circumstances({ programs, isolation }: Report): string[] {
  return [
    ...groupsOf(programs, ({ language }) => language).map((same) => {
      const entries = same.map(({ entry }) => entry).join(", ");
      return `${same.length > 1 ? "Programs" : "Program"}: ${entries} (${same[0].language})`;
    }),
    ...(isolation === "none" ? ["Run without a sandbox (isolation: none)"] : []),
  ];
}
