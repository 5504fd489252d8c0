/**
 * Whether each of `count` left items can have a right item of its own that fits it. Within a
 * tolerance one item may fit several, so the first that fits is not always the one to take.
 * It is quickest when the items that belong together have about the same index.
 */
export function canPairUp(count: number, fits: (left: number, right: number) => boolean): boolean {
  const indexes = Array.from({ length: count }, (_, at) => at);
  const leftOf = indexes.map((at) => (fits(at, at) ? at : undefined));
  const rightOf = [...leftOf];
  /** Finds `start` a partner, moving others to new partners where that makes room. */
  const place = (start: number): boolean => {
    const reachedFrom = new Map<number, number>();
    const waiting = [start];
    for (const left of waiting) {
      for (const right of outwardsFrom(left, count)) {
        if (reachedFrom.has(right) || !fits(left, right)) continue;
        reachedFrom.set(right, left);
        const holder = leftOf[right];
        if (holder !== undefined) {
          waiting.push(holder);
          continue;
        }
        for (let free: number | undefined = right; free !== undefined; ) {
          const taker: number = reachedFrom.get(free) ?? start;
          leftOf[free] = taker;
          [rightOf[taker], free] = [free, rightOf[taker]];
        }
        return true;
      }
    }
    return false;
  };
  return indexes.every((left) => rightOf[left] !== undefined || place(left));
}

function* outwardsFrom(middle: number, count: number): Generator<number> {
  for (let distance = 0; distance < count; distance++) {
    if (middle + distance < count) yield middle + distance;
    if (distance > 0 && middle >= distance) yield middle - distance;
  }
}
