// Turns failed cases into the few problems that a reader should work on, in that order.
import { causeKey } from "../model/causes.ts";
import type { CaseResult, Report } from "../model/report.ts";
import { groupsOf, sumOf } from "../support/collections.ts";
import { firstLine } from "../support/text.ts";
import { caseOptionalLabel, unseenCases } from "./wording.ts";

export interface Problem {
  /** The smallest of its cases. */
  shown: CaseResult;
  others: CaseResult[];
  /** If not, the cases only fail alike, and each may have a cause of its own. */
  isOneCause: boolean;
}

export interface Outline {
  /** The grader's own first, then the costliest, and those of bonus cases last. */
  problems: Problem[];
  /**
   * For each bonus group that can wait, its failures: nothing in it passed, so that most likely it
   * was not attempted, or required work still fails.
   */
  later: Problem[];
}

/** With `isFull`, each case that did not pass is a problem, in the assignment's order. */
export function outlineOf(report: Report, isFull = false): Outline {
  // A case behind a gate is no problem of its own. It adds to the cost of the gate's problems.
  const failures = report.cases.filter(
    ({ status, kind }) => status !== "passed" && kind !== "requires",
  );
  if (isFull) return { problems: failures.map((each) => problemOf([each], true)), later: [] };
  const canWait = waitingTest(report);
  const urgent = failures.filter((result) => !canWait(result));
  // A report that an earlier version stored has no `cause`.
  const causeOf = (result: CaseResult): unknown => result.cause ?? causeKey(result);
  const known = groupsOf(
    urgent.filter((result) => causeOf(result) !== undefined),
    (result) => String(causeOf(result)),
  );
  const alike = groupsOf(
    urgent.filter((result) => causeOf(result) === undefined),
    symptomOf,
  ).flatMap((cases) => (isOneProblem(cases) ? [cases] : cases.map((each) => [each])));
  const problems = [
    ...known.map((cases) => problemOf(cases, true)),
    ...alike.map((cases) => problemOf(cases, false)),
  ];
  const later = groupsOf(failures.filter(canWait), ({ group }) => group);
  return {
    problems: costliestFirst(problems, report),
    later: later.map(([shown, ...others]) => ({ shown, others, isOneCause: false })),
  };
}

export function casesOf({ shown, others }: Problem): CaseResult[] {
  return [shown, ...others];
}

/** Two failures are two problems, unless they would read the same. More would fill the screen. */
function isOneProblem(cases: readonly CaseResult[]): boolean {
  const accounts = cases.map(({ kind, message, stdout, stderr }) =>
    JSON.stringify(kind === "output" ? firstLine(message) : [message, stdout, stderr]),
  );
  return cases.length > 2 || accounts[0] === accounts[1];
}

function symptomOf({ kind, group, bonus, input, message = "" }: CaseResult): string {
  if (kind !== "output") return JSON.stringify([kind, bonus]);
  // A message about a call starts with the function's name.
  return JSON.stringify([kind, bonus, group, input?.call && message.split(" ", 1)]);
}

function problemOf(cases: readonly CaseResult[], isOneCause: boolean): Problem {
  // Only the first few failures are run again to find out what they printed.
  const rank = ({ bonus, stdout }: CaseResult): number => (bonus ? 2 : 0) + (stdout ? 0 : 1);
  const isBetter = (a: CaseResult, b: CaseResult): boolean =>
    (rank(a) - rank(b) || sizeOf(a) - sizeOf(b)) < 0;
  const shown = cases.reduce((best, each) => (isBetter(each, best) ? each : best));
  return { shown, others: cases.filter((each) => each !== shown), isOneCause };
}

/** How much there is to read. A line counts as much as 40 characters. */
function sizeOf({ input, diffs = [], trace = [], transcript = [] }: CaseResult): number {
  const texts = [
    input?.stdin,
    input?.call,
    input?.args.join(" "),
    ...Object.values(input?.files ?? {}),
  ];
  const ofTexts = sumOf(texts, (text = "") => text.length + 40 * text.split("\n").length);
  const lines = sumOf(diffs, ({ rows }) => rows.length) + 2 * trace.length + transcript.length;
  return ofTexts + 40 * lines;
}

// A report of bonus cases alone has none that can wait, as those were asked for by name.
function waitingTest(report: Report): (result: CaseResult) => boolean {
  const required = report.cases.filter(({ bonus }) => !bonus);
  if (required.length === 0) return () => false;
  const causes = new Set(required.flatMap(({ cause }) => cause ?? []));
  const begun = new Set(
    report.cases
      .filter(
        ({ bonus, status, kind, credit }) =>
          bonus && (status === "passed" || kind === "rule" || kind === "style" || credit),
      )
      .map(({ group }) => group),
  );
  const gates = new Set(required.flatMap(({ waitsFor = [] }) => waitsFor));
  const hasRequiredFailure = required.some(({ status }) => status !== "passed");
  return (result) => {
    const label = caseOptionalLabel(report, result);
    if (!label || gates.has(result.group) || causes.has(result.cause ?? 0)) return false;
    return hasRequiredFailure || (label === "bonus" && !begun.has(result.group));
  };
}

function costliestFirst(problems: readonly Problem[], report: Report): Problem[] {
  const costOf = costs(report);
  const rank = ({ shown: { status, bonus } }: Problem): number =>
    status === "error" ? 2 : Number(!bonus);
  return problems
    .map((problem) => ({ problem, rank: rank(problem), cost: sumOf(casesOf(problem), costOf) }))
    .sort((a, b) => b.rank - a.rank || b.cost - a.cost)
    .map(({ problem }) => problem);
}

/** Shares what each group lost among its failures. The weight of a case that is not listed is taken as 1. */
function costs(report: Report): (result: CaseResult) => number {
  const lostWeight = ({ status, points, credit = 0 }: CaseResult): number =>
    status === "passed" ? 0 : points * (1 - credit);
  const rates = new Map(
    report.groups.map((group) => {
      const listed = report.cases.filter((result) => result.group === group.name);
      const { passed, total } = unseenCases(report, group);
      const weight = sumOf(listed, lostWeight) + total - passed;
      return [group.name, Math.max(0, group.maxScore - (group.score ?? 0)) / (weight || 1)];
    }),
  );
  const ownCost = (result: CaseResult): number =>
    lostWeight(result) * (rates.get(result.group) ?? 0);
  const behind = new Map(
    report.groups.map(({ name, passed, total }) => {
      const gated = report.cases.filter(
        ({ waitsFor, bonus }) => !bonus && waitsFor?.includes(name),
      );
      return [name, sumOf(gated, ownCost) / (total - passed || 1)];
    }),
  );
  return (result) => ownCost(result) + (behind.get(result.group) ?? 0);
}

/** The groups, with only the tips that belong to a problem's own account or to a case that is not listed. */
export function withTipsInPlay(report: Report, { problems }: Outline): Report {
  const inPlay = new Set(
    problems
      .flatMap((each) => (each.isOneCause ? [each.shown] : casesOf(each)))
      // A gate's failure may open with its tip.
      .filter(({ tip = "", message }) => !message?.startsWith(tip))
      .map(({ tip }) => tip),
  );
  const groups = report.groups.map((group) => {
    const { passed, total } = unseenCases(report, group);
    const isKept = (tip: string): boolean => inPlay.has(tip) || (passed < total && !group.bonus);
    return { ...group, tips: group.tips.filter(isKept) };
  });
  return { ...report, groups };
}
