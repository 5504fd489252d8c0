import type { FingerprintIndex } from "./fingerprint-index.ts";

/** Two submissions, by their numbers. */
export interface Pair {
  a: number;
  b: number;
  similarity: number;
  /** The weight of the fingerprints that they share. */
  evidence: number;
}

export interface Ranking {
  /** Highest first. */
  pairs: Pair[];
  /** How many pairs share anything, including those that are not in `pairs`. */
  total: number;
  /** Each submission's highest similarity. */
  highest: Float64Array;
}

/** Every pair of a class of 200. */
export const maxPairs = 20_000;

/** With this much evidence, a pair gets 63% of its overlap as its similarity, and with thrice, 95%. */
export const evidenceScale = 20;

// The most that a difference in size adds to the smaller submission's size.
const sizePenalty = 0.15;

/** The first `current` submissions are this year's. The others are not paired among themselves. */
export function rankPairs(index: FingerprintIndex, current: number, all: number): Ranking {
  const highest = new Float64Array(all);
  let pairs: Pair[] = [];
  let total = 0;
  let least = 0;
  for (let a = 0; a < current; a++) {
    const shared = index.sharedWithLater(a);
    for (let b = a + 1; b < all; b++) {
      const evidence = shared[b] ?? 0;
      if (evidence === 0) continue;
      const similarity = similarityOf(evidence, index.sizeOf(a), index.sizeOf(b));
      total++;
      if (similarity > (highest[a] ?? 0)) highest[a] = similarity;
      if (similarity > (highest[b] ?? 0)) highest[b] = similarity;
      if (similarity > least) pairs.push({ a, b, similarity, evidence });
    }
    if (pairs.length > 2 * maxPairs) {
      const similarities = new Float64Array(pairs.map(({ similarity }) => similarity));
      least = similarities.sort().at(-maxPairs) ?? 0;
      // Those that tie with the last are bounded too: a class may hold thousands of equal files.
      const tied = pairs.filter(({ similarity }) => similarity === least);
      pairs = [...pairs.filter(({ similarity }) => similarity > least), ...tied].slice(0, maxPairs);
    }
  }
  pairs.sort((x, y) => y.similarity - x.similarity || y.evidence - x.evidence);
  return { pairs: pairs.slice(0, maxPairs), total, highest };
}

/**
 * The overlap is taken mostly of the smaller submission, so that padding a copy does little. It is
 * then lowered where there is little evidence, as short honest solutions often agree.
 */
function similarityOf(evidence: number, a: number, b: number): number {
  const [smaller, larger] = a < b ? [a, b] : [b, a];
  const overlap = evidence / (smaller * (1 + sizePenalty * (1 - smaller / larger)));
  return Math.min(1, overlap) * (1 - Math.exp(-evidence / evidenceScale));
}
