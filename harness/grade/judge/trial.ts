import type { ProbeEvent } from "../../inspect/probe-log.ts";
import type { Expectation, Input, RunTask } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { lacksIn } from "../blame/lacks.ts";
import type { Built } from "../build/builds.ts";
import type { CaseContext } from "../grade-submission.ts";
import { execute } from "./execute.ts";
import { eventsOf, inspectRun, logsOf } from "./inspect-run.ts";
import { changedScript, laterScripts } from "./instructors-scripts.ts";
import { judgeExecution } from "./judge-execution.ts";
import { missingProof } from "./proof.ts";

/** A task and the student's program, ready to be given inputs. */
export interface Subject {
  task: RunTask;
  built: Built;
  context: CaseContext;
}

export type Usage = Pick<Execution, "cpuMs" | "wallMs" | "peakMemoryBytes">;

/** How one input went. Without a finding, it passed. */
export interface Trial extends Usage {
  input: Input;
  finding?: Finding;
  /** Which of a repeated case's runs gave the finding, from 0. */
  runNumber?: number;
  /** The call that was made to fail, if the run got that far. */
  fault?: ProbeEvent;
  /** Why the run does not show that its checks were made. */
  unproven?: Finding;
}

export async function judgeOnce(
  subject: Subject,
  input: Input,
  env?: Record<string, string>,
): Promise<Trial> {
  const { task, built, context } = subject;
  if (input.call || task.expect?.results) {
    return (await import("./judge-call.ts")).judgeCall(subject, input);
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

/** The most that any one run used, which is what the limits apply to. */
export function usageOf(trials: readonly Usage[]): Usage {
  const most = (key: keyof Usage): number =>
    Math.round(trials.reduce((peak, trial) => Math.max(peak, trial[key]), 0) * 100) / 100;
  return { cpuMs: most("cpuMs"), wallMs: most("wallMs"), peakMemoryBytes: most("peakMemoryBytes") };
}

async function referenceAnswer(
  { task, context }: Subject,
  input: Input,
): Promise<Expectation | undefined> {
  const { answers } = context.grader;
  const checksAlone = task.compare.mode === "checker" && !(await answers.oracle.describe()).hasRun;
  return checksAlone ? undefined : answers.expectationFor(input, task);
}
