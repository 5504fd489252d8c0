import { shareEarned } from "../model/credit.ts";
import type { CaseResult, GroupResult, Report } from "../model/report.ts";
import { sumOf } from "../support/collections.ts";
import { count } from "../support/text.ts";
import type { Portion } from "./apportion.ts";
import { markLabel, markText } from "./mark-wording.ts";
import { testPointsOf } from "./test-points.ts";
import { describeFailure } from "./text/failure.ts";
import {
  caseOptionalLabel,
  caseTitle,
  groupRemarks,
  isFlat,
  scoringLabel,
  unseenCases,
} from "./wording.ts";

/** One of Gradescope's tests. Without a portion, its points are in its group's entry. */
export interface TestEntry {
  name: string;
  /** Absent while it is not known. */
  status: "passed" | "failed" | undefined;
  output: string;
  portion?: Portion | undefined;
}

const notRun = "Not run before grading was stopped.";

/** A case that has no verdict yet. Any other that is skipped says why. */
export function isPending({ status, kind }: CaseResult): boolean {
  return status === "skipped" && kind === undefined;
}

/**
 * A group's entries for students, made from their view alone. `isScored` is false where hidden
 * cases decide the points, and `isOver` is false while a limited case is yet to be run.
 */
export function visibleEntries(
  view: Report,
  group: GroupResult,
  { isScored, isOver }: { isScored: boolean; isOver: boolean },
): TestEntry[] {
  if (group.rubric) return rubricEntries(group);
  const listed = view.cases.filter((result) => result.group === group.name);
  const unseen = unseenCases(view, group);
  // The view does not tell the weights of limited cases, and so not what the others are worth.
  const isPooled =
    group.scoring !== "each" || (unseen.total > 0 && (!isFlat(view) || group.points !== undefined));
  const rate = rateOf(group, listed);
  const points = testPointsOf({ ...view, groups: [group], cases: listed }, {})[0]?.points ?? [];
  const entries = listed.map((result, at) => ({
    ...caseEntry(view, result, points[at]?.failure?.details),
    portion: isPooled ? undefined : portionOf(result, result.points * rate),
  }));
  if (!isPooled && unseen.total === 0) return entries;
  const { passed, total } = isPooled ? group : unseen;
  const remarks = groupRemarks(view, group).join(", ");
  const tips = passed < total ? group.tips.map((tip) => `Tip: ${tip.trim()}`) : [];
  const summary: TestEntry = {
    name: isPooled ? group.name : "further cases",
    status:
      !isOver || group.status === "error" ? undefined : passed === total ? "passed" : "failed",
    output: [
      `${passed} of ${count(total, "case")} passed${isOver ? "" : " so far"} (${remarks}).`,
      ...tips,
    ].join("\n"),
    portion: isScored ? restOf(group, entries) : undefined,
  };
  return [...entries, summary];
}

/** A group's entries for staff: all that `visible` does not say, and the points that it lacks. */
export function hiddenEntries(
  report: Report,
  group: GroupResult,
  visible: readonly TestEntry[],
): TestEntry[] {
  if (group.rubric) return visible.length > 0 ? [] : rubricEntries(group);
  const cases = report.cases.filter((result) => result.group === group.name);
  const rate = group.points === undefined ? 1 : group.points / weightOf(cases);
  const entries = cases
    .filter(({ feedback, status }) => feedback !== "full" || status === "error")
    .map((result) => ({
      ...caseEntry(report, result, describeFailure(result, { seed: report.seed })),
      portion:
        result.feedback === "none" && group.scoring === "each"
          ? portionOf(result, result.points * rate)
          : undefined,
    }));
  if (group.scoring === "each" || visible.some(({ portion }) => portion)) return entries;
  const status = group.status === "passed" || group.status === "failed" ? group.status : undefined;
  const output = `${group.passed} of ${count(group.total, "case")} passed (${scoringLabel(group)}).`;
  return [...entries, { name: group.name, status, output, portion: restOf(group, []) }];
}

// Every entry counts towards Gradescope's total, so an unmarked group has none.
function rubricEntries(group: GroupResult): TestEntry[] {
  if (group.status === "unmarked") return [];
  const name = `${group.name} (${markLabel(group)})`;
  return [{ name, status: undefined, output: markText(group), portion: restOf(group, []) }];
}

function caseEntry(report: Report, result: CaseResult, details = ""): TestEntry {
  const optional = caseOptionalLabel(report, result);
  const name = caseTitle(report, result) + (optional ? ` (${optional})` : "");
  if (isPending(result)) return { name, status: undefined, output: notRun };
  if (result.status === "passed") return { name, status: "passed", output: "" };
  return { name, status: result.status === "error" ? undefined : "failed", output: details };
}

/** What one point of a case is worth. Only a flat suite lists some cases and scores them singly. */
function rateOf(group: GroupResult, listed: readonly CaseResult[]): number {
  const isFlatSuite =
    listed.length < group.total || listed.some(({ bonus }) => bonus !== group.bonus);
  return isFlatSuite ? 1 : group.maxScore / weightOf(listed);
}

function weightOf(cases: readonly CaseResult[]): number {
  return sumOf(cases, ({ points }) => points) || 1;
}

function portionOf(result: CaseResult, worth: number): Portion {
  const won = worth * shareEarned(result);
  return result.bonus
    ? { earned: 0, lost: 0, extra: won }
    : { earned: won, lost: worth - won, extra: 0 };
}

/** The points of a group that these entries do not stand for. */
function restOf({ score, maxScore, bonus }: GroupResult, entries: readonly TestEntry[]): Portion {
  const taken = (a: keyof Portion, b: keyof Portion): number =>
    entries.reduce((total, { portion }) => total + (portion ? portion[a] + portion[b] : 0), 0);
  const won = Math.max(0, (score ?? 0) - taken("earned", "extra"));
  const worth = bonus ? 0 : Math.max(0, maxScore - taken("earned", "lost"));
  const earned = Math.min(won, worth);
  return { earned, lost: worth - earned, extra: won - earned };
}
