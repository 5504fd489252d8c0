import { setImmediate } from "node:timers/promises";

const turnMs = 5;

/** The items, with pauses in which other requests are answered. For a loop over a whole class. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  let since = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - since < turnMs) continue;
    await setImmediate();
    since = performance.now();
  }
}
