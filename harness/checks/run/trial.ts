import { execute } from "../../compile/execute.ts";
import { lacksIn } from "../../compile/lacks.ts";
import type { Expectation, Input } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import { eventsOf, inspectRun, logsOf } from "../c/inspect-run.ts";
import { missingProof } from "../c/proof.ts";
import { changedScript, laterScripts } from "./instructors-scripts.ts";
import { judgeExecution } from "./judge-execution.ts";
import type { Subject, Trial } from "./subject.ts";

export async function judgeOnce(
  subject: Subject,
  input: Input,
  env?: Record<string, string>,
): Promise<Trial> {
  const { task, built, context } = subject;
  if (input.call || task.expect?.results) {
    return (await import("./calls/judge-call.ts")).judgeCall(subject, input);
  }
  const expected = task.expect ?? (await referenceAnswer(subject, input));
  const [names, logs] = [Object.keys(expected?.files ?? {}), logsOf(built)];
  const scripts = laterScripts(task.run, input, built.files, context.builds.prepared.provided);
  const wantsChanges = task.compare.mode === "checker" && names.length === 0;
  const collect = wantsChanges ? "changes" : [...names, ...logs, ...scripts.keys()];
  const execution = await execute({ ...task, input }, built, {
    collect,
    env,
    findLines: context.explain,
  });
  const isWatched = logs.length > 0;
  const unproven = isWatched ? missingProof(subject, execution) : undefined;
  const seen = isWatched ? await inspectRun(subject, execution) : undefined;
  const found =
    seen ??
    (await judgeExecution(subject, input, expected, withoutLogs(execution, logs))) ??
    changedScript(scripts, execution, wantsChanges) ??
    unproven;
  const finding = found && { ...found, lacks: lacksIn(execution) };
  const fault = env && eventsOf(execution).find(({ event }) => event === "fault");
  const { cpuMs, wallMs, peakMemoryBytes } = execution;
  return { input, finding, fault, unproven, cpuMs, wallMs, peakMemoryBytes };
}

function withoutLogs(execution: Execution, logs: string[]): Execution {
  if (logs.length === 0) return execution;
  return { ...execution, files: filterTree(execution.files, (path) => !logs.includes(path)) };
}

async function referenceAnswer(
  { task, context }: Subject,
  input: Input,
): Promise<Expectation | undefined> {
  const { answers } = context.grader;
  const checksAlone =
    task.compare.mode === "checker" && !(await answers.reference.describe()).hasRun;
  return checksAlone ? undefined : answers.expectationFor(input, task);
}
