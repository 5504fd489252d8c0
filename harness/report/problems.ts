import type { CaseResult, Report } from "../model/report.ts";
import { count } from "../support/text.ts";
import { caseOptionalLabel, caseTitle } from "./wording.ts";

/** One failure, and the later cases that failed in just the same way. */
export interface Problem {
  first: CaseResult;
  repeats: CaseResult[];
}

/** Each distinct failure once: the grader's own first, and those of bonus cases last. */
export function problemsOf({ cases }: Report): Problem[] {
  const problems = new Map<string, Problem>();
  const failures = cases.filter(({ status }) => status !== "passed");
  for (const result of failures.sort((a, b) => urgency(b) - urgency(a))) {
    const { status, kind, message, diffs, trace, stderr, generated, input, credit, parts } = result;
    // A generated input is a finding in itself, and is written nowhere else.
    const found = generated && input;
    const key = JSON.stringify([status, kind, message, diffs, trace, stderr, found, credit, parts]);
    const known = problems.get(key);
    if (known) known.repeats.push(result);
    else problems.set(key, { first: result, repeats: [] });
  }
  return [...problems.values()];
}

/** Whether the cause is one for all these cases, so that no one of them is worth naming. */
export function isShared({ first, repeats }: Problem): boolean {
  return first.status !== "failed" && repeats.length > 0;
}

export function problemTitle(report: Report, problem: Problem): string {
  const { kind, group } = problem.first;
  const cases = count(problem.repeats.length + 1, "case");
  if (isShared(problem)) return kind === "requires" ? `${group} (${cases})` : cases;
  return caseTitle(report, problem.first);
}

/**
 * By group, the problems of a bonus of which nothing passed: most likely it was not attempted.
 * A report of bonus cases alone has none, as those were asked for by name.
 */
export function untriedBonuses(
  report: Report,
  problems: readonly Problem[],
): Map<string, Problem[]> {
  const untried = new Map<string, Problem[]>();
  if (report.cases.every(({ bonus }) => bonus)) return untried;
  const begun = new Set(
    report.cases
      .filter(({ bonus, status, credit }) => bonus && (status === "passed" || credit))
      .map(({ group }) => group),
  );
  for (const problem of problems) {
    const { group } = problem.first;
    if (begun.has(group) || caseOptionalLabel(report, problem.first) !== "bonus") continue;
    untried.set(group, [...(untried.get(group) ?? []), problem]);
  }
  return untried;
}

/** Up to `limit` problems, spread over the groups and the kinds of failure. */
export function mostTelling(problems: readonly Problem[], limit: number): Set<Problem> {
  const seen = new Map<string, number>();
  const ranked = problems.map((problem) => {
    const key = `${problem.first.kind} ${problem.first.group}`;
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return { problem, earlier };
  });
  ranked.sort((a, b) => a.earlier - b.earlier);
  return new Set(ranked.slice(0, limit).map(({ problem }) => problem));
}

function urgency({ status, kind, bonus }: CaseResult): number {
  if (status === "error") return 4;
  if (bonus) return 0;
  // The gate's own failure is what to read first.
  if (kind === "requires") return 1;
  return status === "skipped" ? 3 : 2;
}
