// The parts of two submissions that are shown as matching.
import { getOrMake } from "../support/collections.ts";
import type { Fingerprints } from "./fingerprints.ts";

/** Statements that agree, in the same order. Each item has a statement's number in `a` and in `b`. */
export type Match = [a: number, b: number][];

/** The weights of the fingerprints that both have. */
type Shared = ReadonlyMap<number, number>;

// Bounds the work on code that repeats one line thousands of times.
const mostCandidates = 40;
// A match goes on over this many statements that were added or changed.
const widestGap = 3;
// One short statement agrees by chance.
const leastWeight = 2.5;

/** The longest runs of equal statements first, each statement in one at most. In the order of `a`. */
export function matchesOf(a: Fingerprints, b: Fingerprints, shared: Shared): Match[] {
  const [inA, inB] = [evidenceIn(a, shared), evidenceIn(b, shared)];
  const [freeA, freeB] = [inA.slice(), inB.slice()];
  const chosen: Match = [];
  const runs = equalRuns(a.statements, b.statements);
  for (const { startA, startB, length } of runs.sort((x, y) => y.length - x.length)) {
    for (let i = startA, j = startB; i < startA + length; i++, j++) {
      if (!freeA[i] || !freeB[j]) continue;
      freeA[i] = 0;
      freeB[j] = 0;
      chosen.push([i, j]);
    }
  }
  const weightIn = (match: Match): number => match.reduce((sum, [i]) => sum + (inA[i] ?? 0), 0);
  const all = joined(chosen, a, b);
  const telling = all.filter((match) => match.length > 1 || weightIn(match) >= leastWeight);
  return telling.length > 0 ? telling : all;
}

/** For each statement, the weight of the shared fingerprints in it. */
function evidenceIn({ statements, prints }: Fingerprints, shared: Shared): Float64Array {
  const evidence = new Float64Array(statements.hash.length);
  for (let at = 0; at < prints.hash.length; at++) {
    const weight = shared.get(prints.hash[at] ?? 0);
    if (weight === undefined) continue;
    for (const index of [prints.first[at] ?? 0, prints.last[at] ?? 0])
      evidence[index] = (evidence[index] ?? 0) + weight / 2;
  }
  return evidence;
}

interface Run {
  startA: number;
  startB: number;
  length: number;
}

type Statements = Fingerprints["statements"];

/** A run ends with its function. */
function equalRuns(a: Statements, b: Statements): Run[] {
  const places = new Map<number, number[]>();
  b.hash.forEach((hash, j) => {
    const known = getOrMake(places, hash, () => []);
    if (known.length < mostCandidates) known.push(j);
  });
  const runs: Run[] = [];
  const goesOn = (i: number, j: number): boolean =>
    i < a.hash.length && a.hash[i] === b.hash[j] && a.unit[i] !== i && b.unit[j] !== j;
  a.hash.forEach((hash, startA) => {
    for (const startB of places.get(hash) ?? []) {
      if (goesOn(startA, startB) && a.hash[startA - 1] === b.hash[startB - 1]) continue;
      let length = 1;
      while (goesOn(startA + length, startB + length)) length++;
      runs.push({ startA, startB, length });
    }
  });
  return runs;
}

function joined(chosen: Match, a: Fingerprints, b: Fingerprints): Match[] {
  const follows = ({ statements }: Fingerprints, before: number, now: number): boolean =>
    now > before &&
    now - before <= widestGap + 1 &&
    statements.unit[before] === statements.unit[now];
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
