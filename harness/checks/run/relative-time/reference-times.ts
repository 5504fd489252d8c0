import type { ComparedRun, Input } from "../../../model/assignment.ts";
import type { Answers } from "../../../reference/answers.ts";
import { getOrMake, remember } from "../../../support/collections.ts";
import { GraderError } from "../../../support/errors.ts";

const firstRuns = 3;
const keptMs = 5 * 60_000;

// Only in memory, and not for long: a time says nothing of another machine, or of another hour.
const usualTimes = new WeakMap<Answers, { since: number; times: Map<Input, Promise<number>> }>();

/** The reference's CPU time in one run, made now. */
export async function referenceTimeNow(task: ComparedRun, answers: Answers): Promise<number> {
  const { reference } = answers;
  if (!reference.time) throw new GraderError("Only a reference program can be timed.");
  return reference.time(task.input, task);
}

/** The least of a few runs, as a busy machine only ever adds time. A whole class shares it. */
export function usualReferenceTime(task: ComparedRun, answers: Answers): Promise<number> {
  const now = performance.now();
  if (now - (usualTimes.get(answers)?.since ?? now) > keptMs) usualTimes.delete(answers);
  const { times } = getOrMake(usualTimes, answers, () => ({ since: now, times: new Map() }));
  return remember(times, task.input, async () => {
    let least = Infinity;
    for (let run = 0; run < firstRuns; run++)
      least = Math.min(least, await referenceTimeNow(task, answers));
    return least;
  });
}
