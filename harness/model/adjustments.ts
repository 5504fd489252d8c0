import { asFinal, isUnmarked, withGroup } from "./marks.ts";
import type { Adjustment, Report, Totals } from "./report.ts";

export type Adjusted<T> = T & Pick<Report, "adjustments" | "scoreBeforeAdjustments">;

/** The report with these changes to its score, in order. No score goes below zero. */
export function adjusted<T extends Totals>(
  report: T,
  adjustments: readonly Adjustment[],
): Adjusted<T> {
  if (adjustments.length === 0) return report;
  return {
    ...adjustments.reduce<T>(apply, report),
    // The points so far would count unmarked work as nothing.
    scoreBeforeAdjustments: isUnmarked(report) ? null : report.score,
    adjustments: [...adjustments],
  };
}

/** "+2 in basics: the statement was unclear" */
export function describeAdjustment({ kind, amount, group, reason }: Adjustment): string {
  const change = {
    set: `Set to ${amount}`,
    add: `${amount < 0 ? "" : "+"}${amount}`,
    deduct: `-${amount}%`,
  }[kind];
  return `${change}${group === undefined ? "" : ` in ${group}`}: ${reason}`;
}

/** A line for each of a report's adjustments. One that waits for a mark says so. */
export function describeAdjustments({ adjustments = [], groups }: Adjusted<Totals>): string[] {
  return adjustments.map((each) => {
    const waits = groups.some(({ name, status }) => name === each.group && status === "unmarked");
    return describeAdjustment(each) + (waits ? " (counts once the group is marked)" : "");
  });
}

function apply<T extends Totals>(report: T, adjustment: Adjustment): T {
  if (adjustment.group === undefined) {
    const score = changed(report.score, adjustment);
    // A score that staff have set replaces the grading that failed.
    const isRescued = report.status === "error" && score !== null;
    const status = isRescued ? (score >= report.maxScore ? "passed" : "failed") : report.status;
    return { ...(adjustment.kind === "set" ? asFinal(report) : report), score, status };
  }
  const group = report.groups.find(({ name }) => name === adjustment.group);
  // To set a group that waits for a mark is to mark it.
  const isMark = group?.status === "unmarked" && adjustment.kind === "set";
  if (!group || (group.score === null && !isMark)) return report;
  const score = changed(group.score, adjustment);
  return withGroup(report, { ...group, score, status: isMark ? "marked" : group.status });
}

function changed(
  score: number | null,
  { kind, amount }: Pick<Adjustment, "kind" | "amount">,
): number | null {
  if (kind === "set") return Math.round(amount * 100) / 100;
  if (score === null) return null;
  const hundredths = Math.round(score * 100);
  const result = kind === "add" ? hundredths + amount * 100 : (hundredths * (100 - amount)) / 100;
  return Math.max(0, Math.round(result)) / 100;
}
