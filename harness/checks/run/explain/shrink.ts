import type { Sample } from "../../../model/reference.ts";
import { judgeRepeatedly } from "../repeat.ts";
import type { Subject, Trial } from "../subject.ts";

const maxAttemptsPerCase = 600;

/** The smallest input found that still fails. The case has failed already, whatever happens here. */
export async function shrink(subject: Subject, sample: Sample, failure: Trial): Promise<Trial> {
  const { budget } = subject.context;
  let attempts = 0;
  let smallest = { sample, trial: failure };
  const simplerFailure = async (): Promise<typeof smallest | undefined> => {
    for await (const candidate of smallest.sample.simpler()) {
      // An attempt may well take as long as the failure did, so that much must be left.
      const reserved = smallest.trial.wallMs;
      if (++attempts > maxAttemptsPerCase || reserved > budget.shrinkingMsLeft) return undefined;
      budget.shrinkingMsLeft -= reserved;
      const trial = await judgeRepeatedly(subject, candidate.input);
      budget.shrinkingMsLeft += reserved - trial.wallMs * subject.task.repeat;
      const isAsBad = (trial.finding?.credit ?? 0) <= (failure.finding?.credit ?? 0);
      if (trial.finding && isAsBad) return { sample: candidate, trial };
    }
    return undefined;
  };
  for (;;) {
    // A reference that cannot answer some simpler input ends the search, and costs nobody a score.
    const next = await simplerFailure().catch(() => undefined);
    if (!next) return smallest.trial;
    smallest = next;
  }
}
