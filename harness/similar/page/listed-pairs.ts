// Which pairs the page shows. Its size must not grow with the class.
import { sumOf } from "../../support/collections.ts";
import type { Cluster } from "../clusters.ts";
import type { Outcome, Work } from "../comparison.ts";
import { type Match, matchesOf } from "../matches.ts";
import type { Pair } from "../rank-pairs.ts";
import type { RareAnswer } from "../wrong-answers.ts";

export interface ListedPair extends Pair {
  /** From 1, among all pairs. */
  rank: number;
  works: [Work, Work];
  /** Absent: the page had no room for the sources. */
  matches: Match[] | undefined;
  /** Absent: one of the two has no results. */
  answers: RareAnswer[] | undefined;
}

/** A pair for every five submissions, within these bounds. */
const bySimilarity = { least: 100, most: 400 };
// One copied function in a large project has a low similarity, but much evidence.
const mostByEvidence = 25;
// Otherwise one ring of 25 would fill the list with its 300 pairs.
const mostForEach = 5;
/** In characters of source. A matching statement takes about as much room as 24 of them. */
const room = 8_000_000;
const matchSize = 24;

export function listedPairs(outcome: Outcome, clusters: readonly Cluster[]): ListedPair[] {
  const { pairs, works, index, wrongAnswers } = outcome;
  const most = Math.min(bySimilarity.most, Math.max(bySimilarity.least, works.length / 5));
  const chosen = new Set([
    ...(pairs.length <= most ? pairs : spread(pairs, most)),
    ...spread(
      pairs.toSorted((x, y) => y.evidence - x.evidence),
      mostByEvidence,
    ),
    ...clusters.flatMap((cluster) => cluster.pairs.slice(0, 3)),
  ]);
  const included = new Set<Work>();
  let used = 0;
  return pairs.flatMap((pair, at): ListedPair | [] => {
    if (!chosen.has(pair)) return [];
    const both = [works[pair.a], works[pair.b]] as [Work, Work];
    const added = both.filter((work) => !included.has(work)).flatMap(({ files }) => files);
    const size = sumOf(added, ({ text }) => text.length);
    const matches =
      used + size <= room ? matchesOf(...both, index.sharedBy(pair.a, pair.b)) : undefined;
    if (matches) {
      used += size + matchSize * sumOf(matches, ({ length }) => length);
      for (const work of both) included.add(work);
    }
    const answers = wrongAnswers.sharedBy(pair.a, pair.b);
    return { ...pair, rank: at + 1, works: both, matches, answers };
  });
}

/** The first pairs, without those whose two submissions are both in several already. */
function spread(pairs: readonly Pair[], most: number): Pair[] {
  const uses = new Map<number, number>();
  const chosen: Pair[] = [];
  for (const pair of pairs) {
    if (chosen.length >= most) break;
    const members = [pair.a, pair.b];
    if (members.every((each) => (uses.get(each) ?? 0) >= mostForEach)) continue;
    for (const each of members) uses.set(each, (uses.get(each) ?? 0) + 1);
    chosen.push(pair);
  }
  return chosen;
}
