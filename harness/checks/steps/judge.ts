import type { Built } from "../../compile/builds.ts";
import { absentFileIn } from "../../compile/missing-file.ts";
import type { Step } from "../../model/assignment.ts";
import { overlay } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import type { Verdict } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import type { CaseContext } from "../check-kind.ts";
import { absentProgram, withRemarksOf } from "../run/judge.ts";
import { inRun, judgeRepeatedly } from "../run/repeat.ts";
import { type Subject, type Trial, usageOf } from "../run/subject.ts";
import { withSubmittedTexts } from "../run/submitted-texts.ts";
import { explainSteps, partsOf } from "./explain.ts";
import { runsOfSteps, type StepsTask } from "./resolve.ts";
import { type Attempt, runSteps } from "./run-steps.ts";

export async function judgeSteps(task: StepsTask, context: CaseContext): Promise<Verdict> {
  const { handedIn } = context.builds.prepared;
  const missing = (path: string): Verdict => skipped(explainMissing([path], handedIn));
  const steps: Step[] = [];
  for (const written of runsOfSteps(task)) {
    const step = withSubmittedTexts(written, handedIn);
    if (typeof step === "string") return missing(step);
    steps.push(step);
  }
  const first = steps[0] as Step;
  const built = await context.builds.get(first.program);
  if (built.status === "unbuilt") return skipped(built.finding);
  const absent = absentProgram(first, built, context) ?? absentLater(steps, built, context);
  const subject = { task: first, built, context };
  return withRemarksOf(built, absent ? missing(absent) : await judgeBuilt(subject, steps));
}

async function judgeBuilt(subject: Subject, steps: readonly Step[]): Promise<Verdict> {
  // In the order of the repeats.
  const attempts: Promise<Attempt>[] = [];
  const { input } = subject.task;
  const judgeOnce = async (each: Subject): Promise<Trial> => {
    const started = runSteps(each, steps);
    attempts.push(started);
    const { failure, executions } = await started;
    return { input, finding: failure?.finding, ...usageOf(executions) };
  };
  const trial = await judgeRepeatedly(subject, input, judgeOnce);
  const attempt = await (attempts[trial.runNumber ?? 0] as Promise<Attempt>);
  const shared = { parts: partsOf(subject, steps, attempt), ...usageOf([trial]) };
  if (!trial.finding || !attempt.failure) return { status: "passed", ...shared };
  const failure = { ...attempt.failure, finding: trial.finding };
  const explained = await explainSteps(inRun(subject, trial.runNumber), steps, attempt, failure);
  return { status: "failed", ...explained, ...shared };
}

// An earlier step may make what a later one starts, but not a file that the student had to hand in.
function absentLater(
  steps: readonly Step[],
  built: Built,
  context: CaseContext,
): string | undefined {
  const { missing } = context.builds.prepared;
  return steps
    .map(({ run, input }) => run && absentFileIn(run, overlay(built.files, input.files), missing))
    .find((path) => path !== undefined && missing.includes(path));
}

function skipped(finding: Finding): Verdict {
  return { status: "skipped", ...finding };
}
