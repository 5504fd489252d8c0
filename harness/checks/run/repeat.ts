import { hashSeeds } from "../../languages/runtimes.ts";
import type { Input } from "../../model/assignment.ts";
import { earnsNothing, worstOf } from "../../model/credit.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import { type Subject, type Trial, usageOf } from "./subject.ts";
import { judgeInput } from "./trial.ts";

/** Judges one input as often as `repeat` says. */
export function judgeRepeatedly(
  subject: Subject,
  input: Input,
  judge = judgeInput,
): Promise<Trial> {
  return subject.task.repeat === 1 ? judge(subject, input) : judgeMany(subject, input, judge);
}

/** The subject as one of the repeated runs sees it. The reference's answer stays that of the first. */
export function inRun(subject: Subject, runNumber = 0): Subject {
  const { built } = subject;
  return { ...subject, built: { ...built, env: { ...built.env, ...hashSeeds(runNumber) } } };
}

async function judgeMany(subject: Subject, input: Input, judge: typeof judgeInput): Promise<Trial> {
  const { task, context } = subject;
  const seen = { passes: 0, zeros: 0, timeouts: 0 };
  // A pass and a zero settle the verdict, and a third timeout would only add to the wait.
  const isSettled = ({ finding }: Trial): boolean => {
    if (!finding) seen.passes++;
    if (earnsNothing(finding)) seen.zeros++;
    if (finding?.kind === "time") seen.timeouts++;
    return (seen.passes > 0 && seen.zeros > 0) || seen.timeouts >= 2;
  };
  const runs = Array.from({ length: task.repeat }, (_, number) => inRun(subject, number));
  const width = context.grader.sandbox.jobs + 1;
  const trials = await mapAtOnce(runs, width, (each) => judge(each, input), isSettled);
  const runNumber = worstOf(trials);
  const { finding, shownCall } = trials[runNumber] ?? {};
  const usage = usageOf(trials);
  if (!finding) return { input, ...usage };
  if (seen.passes === 0) {
    const isSteady = trials.every((trial) => trial.finding?.change === finding.change);
    const change = isSteady ? finding.change : undefined;
    return { input, shownCall, finding: { ...finding, change }, runNumber, ...usage };
  }
  return {
    input,
    shownCall,
    runNumber,
    ...usage,
    finding: {
      ...finding,
      kind: "flaky",
      diagnosis: undefined,
      change: undefined,
      message: `The same input passed in some runs and failed in others.\nIn a run that failed: ${finding.message}`,
      hint: "Look for what changes from run to run: the order of a hash map, uninitialised memory, threads, the time, random numbers.",
    },
  };
}
