import type { Finding } from "./finding.ts";
import type { Verdict } from "./report.ts";

// A case that failed never earns all of its points, whatever its check says.
const mostCredit = 0.999999;

export function isCredit(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** The share of its points that a case earns. */
export function shareEarned({ status, credit = 0 }: Pick<Verdict, "status" | "credit">): number {
  if (status === "passed") return 1;
  return status === "failed" ? Math.min(credit, mostCredit) : 0;
}

/** Whether this is a failure that earns nothing, so that no other run can be worse. */
export function earnsNothing(finding: Finding | undefined): boolean {
  return finding !== undefined && !finding.credit;
}

/** The position of the first of the failures that earn the least, or -1 where there is none. */
export function worstOf(runs: readonly { finding?: Finding }[]): number {
  const credits = runs.map(({ finding }) => (finding ? (finding.credit ?? 0) : Infinity));
  const least = credits.reduce((a, b) => Math.min(a, b), 1);
  return credits.indexOf(least);
}

/** An answer that earns something, or everything, must still pass the checks that come after it. */
export function followedBy(
  first: Finding | undefined,
  next: () => Finding | undefined,
): Finding | undefined {
  if (!earnsNothing(first)) return next() ?? first;
  // A change to the output would not pass those checks.
  return first?.change && next() ? { ...first, change: undefined } : first;
}
