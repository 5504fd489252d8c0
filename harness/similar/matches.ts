// The parts of two submissions that are shown as matching.
import { getOrMake } from "../support/collections.ts";
import type { Fingerprints } from "./fingerprints.ts";

/** Statements that agree, in the same order. Each item has a statement's number in `a` and in `b`. */
export type Match = [a: number, b: number][];

// Bounds the work on code that repeats one line thousands of times.
const mostCandidates = 40;
// A match goes on over this many statements that were added or changed.
const widestGap = 3;
// One short statement agrees by chance.
const leastWeight = 2.5;

/** The longest runs of equal statements first, each statement in one at most. In the order of `a`. */
export function matchesOf(
  a: Fingerprints,
  b: Fingerprints,
  weightOf: (hash: number) => number,
): Match[] {
  const [inA, inB] = [evidenceIn(a, b, weightOf), evidenceIn(b, a, weightOf)];
  const [takenA, takenB] = [new Set<number>(), new Set<number>()];
  const chosen: Match = [];
  for (const run of equalRuns(a, b).sort((x, y) => y.length - x.length)) {
    const free = run.filter(([i, j]) => inA[i] && inB[j] && !takenA.has(i) && !takenB.has(j));
    for (const [i, j] of free) {
      takenA.add(i);
      takenB.add(j);
      chosen.push([i, j]);
    }
  }
  const weightIn = (match: Match): number => match.reduce((sum, [i]) => sum + (inA[i] ?? 0), 0);
  const all = joined(chosen, a, b);
  const telling = all.filter((match) => match.length > 1 || weightIn(match) >= leastWeight);
  return telling.length > 0 ? telling : all;
}

/** For each statement of `own`, the weight of the fingerprints in it that `other` has too. */
function evidenceIn(
  { statements, prints }: Fingerprints,
  other: Fingerprints,
  weightOf: (hash: number) => number,
): Float64Array {
  const others = new Set(other.prints.hash);
  const evidence = new Float64Array(statements.hash.length);
  prints.hash.forEach((hash, at) => {
    if (!others.has(hash)) return;
    const half = weightOf(hash) / 2;
    for (const index of [prints.first[at] ?? 0, prints.last[at] ?? 0])
      evidence[index] = (evidence[index] ?? 0) + half;
  });
  return evidence;
}

function equalRuns(a: Fingerprints, b: Fingerprints): Match[] {
  const places = new Map<number, number[]>();
  for (const [j, hash] of b.statements.hash.entries()) getOrMake(places, hash, () => []).push(j);
  const runs: Match[] = [];
  /** By the statement of `b` that would continue them. */
  let open = new Map<number, Match>();
  for (const [i, hash] of a.statements.hash.entries()) {
    const next = new Map<number, Match>();
    const continuing = [...open.keys()].filter((j) => b.statements.hash[j] === hash);
    for (const j of continuing.concat(places.get(hash) ?? [])) {
      if (next.size === mostCandidates) break;
      if (next.has(j + 1)) continue;
      const run = open.get(j) ?? [];
      if (run.push([i, j]) === 1) runs.push(run);
      next.set(j + 1, run);
    }
    open = next;
  }
  return runs;
}

function joined(chosen: Match, a: Fingerprints, b: Fingerprints): Match[] {
  const follows = ({ statements }: Fingerprints, before: number, now: number): boolean =>
    now > before &&
    now - before <= widestGap + 1 &&
    statements.file[before] === statements.file[now];
  const matches: Match[] = [];
  for (const [i, j] of chosen.sort(([x], [y]) => x - y)) {
    const match = matches.slice(-widestGap).findLast((each) => {
      const [lastA = 0, lastB = 0] = each.at(-1) ?? [];
      return follows(a, lastA, i) && follows(b, lastB, j);
    });
    if (match) match.push([i, j]);
    else matches.push([[i, j]]);
  }
  return matches;
}
