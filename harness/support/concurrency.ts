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
