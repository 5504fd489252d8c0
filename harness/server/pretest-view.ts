// What a student may see now of a pre-test that was stored earlier.
import { isDeepStrictEqual } from "node:util";
import { shownInput } from "../checks/run/explain/explain-failure.ts";
import type { Assignment, Case, Feedback } from "../model/assignment.ts";
import type { CaseResult, GroupResult, Report, ShownInput } from "../model/report.ts";
import { outageNotice } from "./grading.ts";

/** A run that is given back tells nothing, or a student who can make the grader fail has no limit. */
export function withoutResults(report: Report): Report {
  const outage = report.notices.filter((notice) => notice.startsWith(outageNotice));
  const failure = "The grader failed, so there is no result. Tell your instructor.";
  const notices = report.unreadable ? [] : [failure, ...outage];
  return { ...report, programs: [], groups: [], cases: [], notices };
}

/** Whether the assignment, as it is now, shows all that this student's view holds. */
export function isStillAllowed(view: Report, assignment: Assignment): boolean {
  return view.groups.every((group) => {
    const now = assignment.groups.find(({ name }) => name === group.name);
    if (group.rubric) return now?.rubric !== undefined && now.feedback !== "none";
    const shown = view.cases.filter((result) => result.group === group.name);
    return isGroupAllowed(group, shown, now?.cases ?? []);
  });
}

/** The staff report, with no case shown more fully than in an earlier student's view. */
export function noWiderThan(view: Report, report: Report): Report {
  const keyOf = ({ group, name }: CaseResult): string => JSON.stringify([group, name]);
  const shown = new Set(view.cases.map(keyOf));
  const partlyShown = new Set(
    view.groups
      .filter(({ name, total }) => total > view.cases.filter(({ group }) => group === name).length)
      .map(({ name }) => name),
  );
  const feedbackOf = (result: CaseResult): Feedback => {
    if (result.feedback === "none" || shown.has(keyOf(result))) return result.feedback;
    return partlyShown.has(result.group) ? "limited" : "none";
  };
  return {
    ...report,
    cases: report.cases.map((each) => ({ ...each, feedback: feedbackOf(each) })),
  };
}

function isGroupAllowed(group: GroupResult, shown: CaseResult[], cases: Case[]): boolean {
  const visible = cases.filter(({ feedback }) => feedback !== "none");
  const byName = new Map(visible.map((each) => [each.name, each]));
  return (
    group.total <= visible.length &&
    group.tips.every((tip) => visible.some((each) => each.tip === tip)) &&
    shown.every((result) => isCaseAllowed(result, byName.get(result.name)))
  );
}

// A name such as "case 2" goes to another case when one above it is moved, so inputs count too.
function isCaseAllowed({ tip, input, generated }: CaseResult, now: Case | undefined): boolean {
  if (now?.feedback !== "full" || now.tip !== tip) return false;
  const [run] = now.needs.compared;
  if (!input || !run) return true;
  if (run.generate || generated) return Boolean(run.generate && generated);
  // What an interactor typed differs from run to run.
  const partsOf = ({ args, stdin, files }: ShownInput): unknown[] =>
    run.interactor ? [args, files] : [args, stdin, files];
  return now.needs.compared.some((each) =>
    isDeepStrictEqual(partsOf(input), partsOf(shownInput(each.input))),
  );
}
