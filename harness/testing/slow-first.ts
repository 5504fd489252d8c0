import { BaseSequencer } from "vitest/node";

// plain-way comes last, and then finds builds of the others in the cache.
const slow = ["shipped", "shipped-reports", "install", "mutate", "plain-way"];

/** vitest starts with the largest files, and would leave these short, slow ones for last. */
export default class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => {
      const place = slow.findIndex((name) => moduleId.endsWith(`/e2e/${name}.test.ts`));
      return place === -1 ? slow.length : place;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
