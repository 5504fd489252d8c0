import { sumOf } from "../support/collections.ts";
import {
  type Fraction,
  fraction,
  hundredths,
  isLess,
  product,
  quotient,
  share,
  sum,
  zero,
} from "../support/fraction.ts";
import type { Feedback, RubricItem, Scoring } from "./assignment.ts";
import { shareEarned } from "./credit.ts";
import { unmarkedPoints } from "./marks.ts";
import type { CaseResult, GroupResult, Report, Totals } from "./report.ts";

export interface ScoredGroup {
  name: string;
  points?: number;
  scoring: Scoring;
  bonus: boolean;
  cases: readonly CaseResult[];
  rubric?: readonly RubricItem[];
  feedback?: Feedback;
}

export type { Totals };

/**
 * Adds up the cases that `counts` accepts. The others keep their share of their group's points,
 * so that hiding a case does not change what the rest are worth. Every rubric comes out unmarked.
 */
export function totalsOf(
  groups: readonly ScoredGroup[],
  counts: (result: CaseResult) => boolean = () => true,
): Totals {
  const tallies = groups
    .filter((group) => group.rubric || group.cases.some(counts))
    .map((group) =>
      group.rubric ? unmarkedTally(group) : tally(group, group.cases.filter(counts)),
    );
  const status = statusOf(
    groups.flatMap((group) => group.cases.filter(counts)),
    (result) => !result.bonus,
  );
  const maximum = sum(tallies.map(({ required }) => required));
  const earned = sum(tallies.map((each) => each.earned));
  const withBonus = sum(tallies.map(({ possible }) => possible));
  const results = tallies.map(({ result }) => result);
  const byHand = unmarkedPoints(results.filter(({ bonus }) => !bonus)) ?? 0;
  const unmarked = unmarkedPoints(results);
  return {
    status,
    score: status === "error" ? null : roundScore(earned, [maximum, withBonus]),
    maxScore: hundredths(sum([maximum, fraction(byHand)])) / 100,
    ...(unmarked !== undefined && { unmarked }),
    groups: results,
  };
}

/** Rounded down to two decimals, so that a class short of full marks never looks perfect. */
export function meanScore(scores: readonly number[]): number {
  return Math.floor(sumOf(scores, (score) => Math.round(score * 100)) / scores.length) / 100;
}

interface Tally {
  earned: Fraction;
  possible: Fraction;
  /** `possible` without the bonus cases. */
  required: Fraction;
  result: GroupResult;
}

function tally(group: ScoredGroup, cases: readonly CaseResult[]): Tally {
  const passed = cases.filter(({ status }) => status === "passed");
  const missed = cases.filter(({ status }) => status !== "passed");
  const worth = (weight: Fraction): Fraction =>
    group.points === undefined
      ? weight
      : share(fraction(group.points), weight, weightOf(group.cases));
  const lowest = missed.reduce((least, each) => Math.min(least, shareEarned(each)), 1);
  const earned =
    group.scoring === "each" || missed.length === 0
      ? worth(sum([weightOf(passed), ...missed.map(creditedWeight)]))
      : product(worth(weightOf(cases)), group.scoring === "all" ? zero : quotient(lowest));
  const required = worth(weightOf(cases.filter(({ bonus }) => !bonus)));
  const possible = worth(weightOf(cases));
  const maximum = group.bonus ? possible : required;
  const status = statusOf(cases, ({ bonus }) => group.bonus || !bonus);
  const result: GroupResult = {
    name: group.name,
    status,
    score: status === "error" ? null : roundScore(earned, [maximum, possible]),
    maxScore: hundredths(maximum) / 100,
    ...(group.points !== undefined && cases.length === group.cases.length
      ? { points: group.points }
      : {}),
    bonus: group.bonus,
    scoring: group.scoring,
    passed: passed.length,
    total: cases.length,
    tips: [
      ...new Set(missed.flatMap(({ tip, status }) => (tip && status === "failed" ? tip : []))),
    ],
  };
  return { earned, possible, required, result };
}

// It adds nothing to the sums, so that the cases' score is rounded as it would be without it.
function unmarkedTally({
  name,
  points = 0,
  bonus,
  scoring,
  rubric = [],
  feedback,
}: ScoredGroup): Tally {
  const result: GroupResult = {
    name,
    status: "unmarked",
    score: null,
    maxScore: points,
    points,
    bonus,
    scoring,
    passed: 0,
    total: 0,
    tips: [],
    rubric: rubric.map((item) => ({ name: item.name, points: item.points, ticked: false })),
    feedback: feedback ?? "full",
  };
  return { earned: zero, possible: zero, required: zero, result };
}

function weightOf(cases: readonly CaseResult[]): Fraction {
  return sum(cases.map(({ points }) => fraction(points)));
}

function creditedWeight(result: CaseResult): Fraction {
  return result.credit ? product(fraction(result.points), quotient(shareEarned(result))) : zero;
}

function statusOf(
  cases: readonly CaseResult[],
  mustPass: (result: CaseResult) => boolean,
): Report["status"] {
  if (cases.some(({ status }) => status === "error")) return "error";
  return cases.some((result) => result.status !== "passed" && mustPass(result))
    ? "failed"
    : "passed";
}

// Work that falls short of full marks must never be rounded up to look like them.
function roundScore(earned: Fraction, fullMarks: readonly Fraction[]): number {
  const ceilings = fullMarks
    .filter((full) => isLess(earned, full))
    .map((full) => hundredths(full) - 1);
  return Math.max(0, Math.min(hundredths(earned), ...ceilings)) / 100;
}
