/** The points that one line of a score sheet stands for, before they are rounded. */
export interface Portion {
  earned: number;
  /** What was missed of the maximum. A bonus misses nothing. */
  lost: number;
  /** What was earned on top of the maximum. */
  extra: number;
}

export interface Marks {
  score: number;
  maxScore: number;
}

/** Marks of two decimals that add up to `total`. A line that lost nothing has its full marks. */
export function apportion(portions: readonly Portion[], total: Marks): Marks[] {
  const column = (key: keyof Portion): number[] => portions.map((portion) => portion[key] * 100);
  const [earned, lost, extra] = [column("earned"), column("lost"), column("extra")];
  const [score, maximum] = [Math.round(total.score * 100), Math.round(total.maxScore * 100)];
  const withoutExtra = lost.some(Boolean) ? Math.round(sum(earned)) : maximum;
  const required = extra.some(Boolean) ? Math.min(score, withoutExtra) : score;
  const [base, bonus] = [shares(earned, required), shares(extra, score - required)];
  const missed = shares(lost, maximum - required);
  return base.map((part, at) => ({
    score: (part + (bonus[at] ?? 0)) / 100,
    maxScore: (part + (missed[at] ?? 0)) / 100,
  }));
}

/** Whole numbers close to `amounts` whose sum is `total`, by the largest remainder. */
function shares(amounts: readonly number[], total: number): number[] {
  const parts = amounts.map((amount) => ({ amount, whole: Math.floor(amount + 1e-6) }));
  let left = total - sum(parts.map(({ whole }) => whole));
  const step = Math.sign(left);
  const holders = parts.filter(({ amount, whole }) => (step < 0 ? whole : amount) > 0);
  const takers = holders.length > 0 ? holders : parts.slice(-1);
  takers.sort((a, b) => step * (b.amount - b.whole - (a.amount - a.whole)));
  for (const [at, taker] of takers.entries()) {
    const change = step * Math.ceil(Math.abs(left) / (takers.length - at));
    taker.whole += change;
    left -= change;
  }
  return parts.map(({ whole }) => whole);
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
