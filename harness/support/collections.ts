/** The groups come in the order of their first members. */
export function groupsOf<Member>(
  members: Iterable<Member>,
  keyOf: (member: Member) => string,
): [Member, ...Member[]][] {
  const groups = new Map<string, [Member, ...Member[]]>();
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return [...groups.values()];
}

/** The value under `key`, which is made and kept the first time that it is asked for. */
export function getOrMake<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** `getOrMake` for work that can fail. A failure is forgotten, so that the next caller tries again. */
export function remember<Key, Value>(
  known: Pick<Map<Key, Promise<Value>>, "get" | "delete"> & {
    set(key: Key, value: Promise<Value>): unknown;
  },
  key: Key,
  find: () => Promise<Value>,
): Promise<Value> {
  let result = known.get(key);
  if (!result) {
    result = find();
    known.set(key, result);
    result.catch(() => known.delete(key));
  }
  return result;
}

export function* batchesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** An order that is the same on every machine, whatever its locale. */
export function byCodeUnits(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** The one or two values whose mean is the median. */
export function middleOf(sorted: readonly number[]): number[] {
  return sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
}
