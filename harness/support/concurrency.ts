/**
 * Works through `items` in order, at most `width` at once, and gives the results in that order.
 * Once `isEnough` accepts a result, or an item throws, no more are begun; those under way finish.
 * A width that is a function is asked again after each item, and may grow.
 */
export async function mapAtOnce<Item, Result>(
  items: readonly Item[],
  width: number | (() => number),
  work: (item: Item, index: number) => Promise<Result>,
  isEnough: (result: Result) => boolean = () => false,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: unknown[] = [];
  const lanes: Promise<void>[] = [];
  let next = 0;
  const widen = (): void => {
    const wanted = typeof width === "number" ? width : width();
    while (lanes.length < wanted && next < items.length) lanes.push(lane());
  };
  const lane = async (): Promise<void> => {
    while (next < items.length) {
      const index = next++;
      try {
        const result = await work(items[index] as Item, index);
        results[index] = result;
        if (isEnough(result)) next = items.length;
        widen();
      } catch (error) {
        errors.push(error);
        next = items.length;
      }
    }
  };
  widen();
  for (const each of lanes) await each;
  if (errors.length > 0) throw errors[0];
  return results;
}

/** What `work` gives, or nothing if it takes longer than this. It goes on either way. */
export function settledWithin<T>(work: Promise<T>, milliseconds: number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds, undefined).unref();
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Keeps `work` in the set until it has settled, so that whoever closes can wait for it. */
export function keptUntilDone<T>(underWay: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  underWay.add(work);
  return work.finally(() => underWay.delete(work));
}

/** Runs `work` when asked. All who ask during a run share one further run, which starts after it. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= last
      .catch(() => {})
      .then(() => {
        next = undefined;
        last = work();
        return last;
      });
    return next;
  };
}
