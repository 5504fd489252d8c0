import { expect, test } from "vitest";
import { FingerprintIndex } from "./fingerprint-index.ts";
import { maxPairs, rankPairs } from "./rank-pairs.ts";

test("of more pairs than are kept, the highest stay, wherever they are in the class", () => {
  // Each third of the class shares a fingerprint, and each submission has some of its own.
  const prints = Array.from({ length: 900 }, (_, at) => [
    at % 3,
    ...Array.from({ length: 1 + (at % 7) }, (_, own) => 100 + 10 * at + own),
  ]);
  prints[1].push(50, 51, 52);
  prints[2].push(50, 51, 52);
  prints[898].push(60, 61);
  prints[899].push(60, 61);
  const index = new FingerprintIndex(
    prints.map((each) => new Int32Array(each)),
    new Set(),
  );
  const { pairs, total } = rankPairs(index, 900, 900);
  expect([pairs.length, total]).toEqual([maxPairs, (3 * 300 * 299) / 2 + 2]);
  expect(pairs.slice(0, 2)).toMatchObject([
    { a: 1, b: 2 },
    { a: 898, b: 899 },
  ]);
  // A pair with one of the smallest submissions outranks any other, and there are more of those.
  expect(pairs.slice(2).every(({ a, b }) => a % 7 === 0 || b % 7 === 0)).toBe(true);
});
