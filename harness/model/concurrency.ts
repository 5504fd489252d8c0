/**
 * Works through `items` in order, at most `width` at once, and gives the results in that order.
 * Once `isEnough` accepts a result, or an item throws, no more are begun; those under way finish.
 */
export async function mapAtOnce<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item, index: number) => Promise<Result>,
  isEnough: (result: Result) => boolean = () => false,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: unknown[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < items.length) {
      const index = next++;
      try {
        const result = await work(items[index] as Item, index);
        results[index] = result;
        if (isEnough(result)) next = items.length;
      } catch (error) {
        errors.push(error);
        next = items.length;
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  if (errors.length > 0) throw errors[0];
  return results;
}
