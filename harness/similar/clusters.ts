import type { Pair } from "./rank-pairs.ts";

/** Three or more submissions, each of which is much like another of them. */
export interface Cluster {
  members: number[];
  /** Highest first. */
  pairs: Pair[];
}

export const clusterSimilarity = 0.6;

/** `pairs` are highest first, and the clusters come in the order of their highest pairs. */
export function clustersOf(pairs: readonly Pair[]): Cluster[] {
  const close = pairs.filter(({ similarity }) => similarity >= clusterSimilarity);
  const clusterOf = new Map<number, Cluster>();
  const own = (member: number): Cluster =>
    clusterOf.get(member) ?? { members: [member], pairs: [] };
  for (const { a, b } of close) {
    const [x, y] = [own(a), own(b)];
    if (x === y) continue;
    const [smaller, larger] = x.members.length < y.members.length ? [x, y] : [y, x];
    larger.members.push(...smaller.members);
    for (const member of [a, b, ...smaller.members]) clusterOf.set(member, larger);
  }
  for (const pair of close) own(pair.a).pairs.push(pair);
  return [...new Set(close.map(({ a }) => own(a)))]
    .filter(({ members }) => members.length > 2)
    .map((cluster) => ({ ...cluster, members: cluster.members.toSorted((x, y) => x - y) }));
}
