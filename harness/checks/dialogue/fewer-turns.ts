import type { Input } from "../../model/assignment.ts";
import type { Sample } from "../../model/reference.ts";

/**
 * A dialogue as a sample whose simpler neighbours each lack one turn, the last first. A generator
 * can only shrink within its own shape, which may keep turns that have no part in a failure.
 */
export function withFewerTurns(input: Input, from = Number.POSITIVE_INFINITY): Sample {
  const { typed = [], expected } = input.dialogue ?? {};
  return {
    input,
    async *simpler() {
      // What a generator expects of a turn holds only after the turns that it wrote before.
      if (expected) return;
      for (let at = Math.min(from, typed.length) - 1; at >= 0; at--)
        yield withFewerTurns({ ...input, dialogue: { typed: typed.toSpliced(at, 1) } }, at);
    },
  };
}
