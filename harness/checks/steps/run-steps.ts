import { requestFor } from "../../compile/execute.ts";
import { executeSteps } from "../../compile/execute-steps.ts";
import type { Step } from "../../model/assignment.ts";
import { earnsNothing } from "../../model/credit.ts";
import type { StepExecution } from "../../model/execution.ts";
import { GraderError } from "../../support/errors.ts";
import { expectationFor, type Subject } from "../run/subject.ts";
import { type Failure, findFailure } from "./blame.ts";
import { judgeStep, type PreparedStep, watchOf } from "./judge-step.ts";
import { scriptsOfSteps } from "./scripts.ts";

/** How one run of a case's steps went. */
export interface Attempt {
  executions: readonly StepExecution[];
  failure?: Failure;
}

export async function runSteps(subject: Subject, steps: readonly Step[]): Promise<Attempt> {
  const { built, context } = subject;
  const scripts = scriptsOfSteps(steps, built.files, context.builds.prepared.provided);
  const prepared = await Promise.all(
    steps.map(async (task): Promise<PreparedStep> => {
      const own = { task, built, context };
      const expected = await expectationFor(own, task.input);
      return { subject: own, server: task.server, expected, watch: watchOf(own), scripts };
    }),
  );
  const executions = await executeSteps(
    built.workspace,
    prepared.map(({ subject: { task }, server, expected, watch: { prefix, env, logs } }) => {
      const names = Object.keys(expected?.files ?? {});
      const { compare } = task;
      const wantsChanges = compare.mode === "checker" && !compare.program && names.length === 0;
      const collect = wantsChanges ? "changes" : undefined;
      const request = requestFor(task, built, { prefix, env, collect });
      return { request, server, logs, names: [...names, ...scripts.keys()] };
    }),
  );
  const failure = await findFailure(steps, executions, (index) =>
    judgeStep(prepared[index] as PreparedStep, executions[index] as StepExecution, index),
  );
  if (!earnsNothing(failure?.finding) && executions.length < steps.length)
    throw new GraderError(`Step ${executions.length + 1} was not run, and no step had failed.`);
  return { executions, failure };
}
