import fc from "fast-check";
import { expect, test } from "vitest";
import { race } from "./race.ts";

const allowance = { factor: 3, startUpMs: 0 };

/** Races a program of `ms` against a reference of 200ms. Each run is slowed by the next factor. */
function simulate(ms, slowdowns, usualMs = 200) {
  let at = 0;
  const slowed = (time) => time * slowdowns[at++ % slowdowns.length];
  const timers = {
    reference: async () => slowed(200),
    async program(stopAtMs) {
      const took = slowed(ms);
      return { ms: Math.min(took, stopAtMs), wasStopped: took > stopAtMs };
    },
  };
  return race(timers, allowance, usualMs);
}

test("noise of up to 2.5x fails no program of the reference's speed, and passes none 8x slower", async () => {
  const noise = fc.double({ min: 1, max: 2.5, noNaN: true });
  await fc.assert(
    fc.asyncProperty(fc.array(noise, { minLength: 1 }), noise, async (slowdowns, usual) => {
      expect((await simulate(200, slowdowns, 200 * usual)).isFastEnough).toBe(true);
      expect((await simulate(1600, slowdowns, 200 * usual)).isFastEnough).toBe(false);
    }),
    { seed: 1 },
  );
});

test.each([
  ["the machine has become 8 times slower", 200, [8], true],
  ["its first run is held up", 500, [20, 1, 1, 1], true],
  ["one run of the reference is held up", 700, [1, 20, 1, 1, 1, 1, 1, 1, 1, 1], false],
  ["it is a near miss", 610, [1], false],
])("when %s, a program of %dms", async (_, ms, slowdowns, isFastEnough) => {
  expect(await simulate(ms, slowdowns)).toMatchObject({ isFastEnough });
});
