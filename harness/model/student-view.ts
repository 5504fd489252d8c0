import { adjusted } from "./adjustments.ts";
import { numberCauses } from "./causes.ts";
import { marked, marksIn } from "./marks.ts";
import type { CaseResult, GroupResult, Report } from "./report.ts";
import { totalsOf } from "./scoring.ts";

/** What a student may see of a staff report. Nothing else decides that. */
export function studentView(report: Report): Report {
  if (report.view === "student") return report;
  const groups = report.groups
    .filter(({ feedback }) => feedback !== "none")
    .map((group) => ({
      ...group,
      cases: report.cases.filter((result) => result.group === group.name),
    }));
  const shown = report.cases.filter(({ feedback }) => feedback === "full");
  const hidden = partlyHiddenGroups(report);
  // From the cases and the marks again, as the report's own scores include every adjustment.
  const totals = marked(
    totalsOf(groups, ({ feedback }) => feedback !== "none"),
    marksIn(groups),
  );
  // Field by field, so that a field added to the report stays hidden until it is listed here.
  const view: Report = {
    format: report.format,
    assignment: report.assignment,
    view: "student",
    isolation: report.isolation,
    seed: report.seed,
    programs: report.programs.filter(({ hidden }) => !hidden),
    notices: [...report.notices, ...causesOfLimitedCases(report.cases, shown)],
    ...totals,
    groups: totals.groups.map(withVisibleRubric),
    // Numbered again, as a gap would tell of a hidden failure.
    cases: numberCauses(shown.map(withoutGraderDetail), ({ cause }) => cause),
    ...(hidden.size > 0 && { hasHiddenCases: true }),
    ...((report.unreadable || failedWithoutCases(report)) && { status: "error", score: null }),
    ...(report.unreadable && { unreadable: report.unreadable }),
  };
  return withVisibleAdjustments(view, report, hidden);
}

// Work that is only marked by hand has no case to carry the grader's error.
function failedWithoutCases({ status, groups }: Report): boolean {
  return status === "error" && groups.length > 0 && groups.every(({ rubric }) => rubric);
}

function partlyHiddenGroups({ cases, groups }: Report): Set<string> {
  return new Set([
    ...cases.filter(({ feedback }) => feedback === "none").map(({ group }) => group),
    ...groups.filter(({ feedback }) => feedback === "none").map(({ name }) => name),
  ]);
}

// Before the marking, a rubric's items can give away the answer.
function withVisibleRubric(group: GroupResult): GroupResult {
  if (!group.rubric || (group.mark && group.feedback === "full")) return group;
  const { mark: _, ...rest } = group;
  return { ...rest, rubric: [] };
}

// An adjustment to a group that is partly hidden would tell how the hidden part went.
function withVisibleAdjustments(
  view: Report,
  { adjustments = [], maxScore }: Report,
  hidden: ReadonlySet<string>,
): Report {
  const visible = adjustments.filter(({ group }) => group === undefined || !hidden.has(group));
  // A total that staff have set is out of all the points, hidden or not.
  const isSet = visible.some(({ kind, group }) => kind === "set" && group === undefined);
  return adjusted(isSet ? { ...view, maxScore } : view, visible);
}

// A student whose program does not compile must hear so, even when every case is limited.
function causesOfLimitedCases(all: readonly CaseResult[], shown: readonly CaseResult[]): string[] {
  const alreadySaid = new Set(shown.map(({ message }) => message));
  const causes = all
    .filter(({ feedback, publicCause }) => feedback === "limited" && publicCause)
    .flatMap(({ message }) => (message && !alreadySaid.has(message) ? message : []));
  return [...new Set(causes)];
}

// The grader's own errors can quote the reference, or an input that the student may not see.
function withoutGraderDetail({ staffMessage: _, ...result }: CaseResult): CaseResult {
  if (result.status !== "error" || result.publicCause) return result;
  const { name, group, status, bonus, feedback, points } = result;
  const message = "The grader failed on this case. You did not cause this: tell your instructor.";
  return { name, group, status, bonus, feedback, points, message };
}
