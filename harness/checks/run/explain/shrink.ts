import type { Finding } from "../../../model/finding.ts";
import type { Sample } from "../../../model/reference.ts";
import { withFewerTurns } from "../../dialogue/fewer-turns.ts";
import { judgeRepeatedly } from "../repeat.ts";
import type { Subject, Trial } from "../subject.ts";

const maxAttemptsPerCase = 600;

/** The smallest input found that still fails. The case has failed already, whatever happens here. */
export async function shrink(subject: Subject, sample: Sample, failure: Trial): Promise<Trial> {
  const isAsBad = ({ credit = 0 }: Finding): boolean => credit <= (failure.finding?.credit ?? 0);
  const small = await descend(subject, sample, failure, isAsBad);
  if (!small.sample.input.dialogue) return small.trial;
  // No generator vouches for these inputs, so they count only where they fail in the very same way.
  const isSame = (finding: Finding): boolean =>
    isAsBad(finding) && finding.message === small.trial.finding?.message;
  return (await descend(subject, withFewerTurns(small.sample.input), small.trial, isSame)).trial;
}

async function descend(
  subject: Subject,
  sample: Sample,
  failure: Trial,
  counts: (finding: Finding) => boolean,
): Promise<{ sample: Sample; trial: Trial }> {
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
      if (trial.finding && counts(trial.finding)) return { sample: candidate, trial };
    }
    return undefined;
  };
  for (;;) {
    // A reference that cannot answer some simpler input ends the search, and costs nobody a score.
    const next = await simplerFailure().catch(() => undefined);
    if (!next) return smallest;
    smallest = next;
  }
}
