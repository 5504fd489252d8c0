import { middleOf } from "../support/collections.ts";
import { harmlessLine } from "../support/harmless.ts";
import { count } from "../support/text.ts";
import { isCurrent, type Outcome, titleOf } from "./comparison.ts";
import { evidenceScale } from "./rank-pairs.ts";

const shownPairs = 5;

export const caution =
  "Similar code is a reason to look, and proves nothing. A small task, shared teaching material or permitted help can all cause it.";

/** Rounded down, so that 100% is not said too soon. */
export function percent(similarity: number): string {
  return `${Math.floor(similarity * 100 + 0.05)}%`;
}

export function evidenceWord(evidence: number): "little" | "some" | "much" {
  if (evidence < 1.5 * evidenceScale) return "little";
  return evidence < 4 * evidenceScale ? "some" : "much";
}

/** The highest similarity of each of this year's submissions that has source, by its number. */
export function highestOfEach({ works, highest }: Outcome): Map<number, number> {
  return new Map(
    works.flatMap((work, at) =>
      isCurrent(work) && work.files.length > 0 ? [[at, highest[at] ?? 0] as const] : [],
    ),
  );
}

export function typicalHighest(outcome: Outcome): number {
  const [low = 0, high = low] = middleOf(
    [...highestOfEach(outcome).values()].sort((a, b) => a - b),
  );
  return (low + high) / 2;
}

/** For the terminal. */
export function summaryOf(outcome: Outcome): string[] {
  const { works, pairs } = outcome;
  const compared = `Compared ${count(works.filter(({ files }) => files.length > 0).length, "submission")}.`;
  if (pairs.length === 0) return [`${compared} No two share any code that counts.`];
  const titles = works.map((work) => harmlessLine(titleOf(work)));
  const lines = pairs
    .slice(0, shownPairs)
    .map(
      ({ a, b, similarity, evidence }) =>
        `  ${percent(similarity).padStart(4)}  ${titles[a]} and ${titles[b]} (${evidenceWord(evidence)} evidence)`,
    );
  return [`${compared} The most alike:`, ...lines, caution];
}
