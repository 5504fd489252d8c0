import { BaseSequencer } from "vitest/node";

const slow = /\/(shipped|shipped-reports|install|mutate|plain-way)\.test\.ts$/;

/** vitest starts with the largest files, and would leave these short, slow ones for last. */
export default class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (slow.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
