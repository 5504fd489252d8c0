import type { Adjustment, GroupResult, Report } from "./report.ts";

/** The report with these changes to its score, in order. No score goes below zero. */
export function adjusted(report: Report, adjustments: readonly Adjustment[]): Report {
  if (adjustments.length === 0) return report;
  return {
    ...adjustments.reduce(apply, report),
    scoreBeforeAdjustments: report.score,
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

function apply(report: Report, adjustment: Adjustment): Report {
  if (adjustment.group === undefined) {
    const score = changed(report.score, adjustment);
    // A score that staff have set replaces the grading that failed.
    const isRescued = report.status === "error" && score !== null;
    const status = isRescued ? (score >= report.maxScore ? "passed" : "failed") : report.status;
    return { ...report, score, status };
  }
  const before = report.groups.find(({ name }) => name === adjustment.group);
  if (!before || before.score === null) return report;
  const after: GroupResult = { ...before, score: changed(before.score, adjustment) };
  const gain = (after.score ?? 0) - before.score;
  return {
    ...report,
    score: changed(report.score, { kind: "add", amount: gain }),
    groups: report.groups.map((group) => (group === before ? after : group)),
  };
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
