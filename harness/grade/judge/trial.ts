import { judgeEnding } from "../../compare/judge-ending.ts";
import { judgeOutput } from "../../compare/judge-output.ts";
import type { ProbeEvent } from "../../inspect/probe-log.ts";
import type { Expectation, Input, RunTask } from "../../model/assignment.ts";
import { digestOf } from "../../model/digest.ts";
import { GraderError } from "../../model/errors.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { formatLimit, formatSize, type Limits } from "../../model/limits.ts";
import type { Answers } from "../answers.ts";
import type { Built } from "../build/builds.ts";
import { blameMissingTool } from "../build/missing-tool.ts";
import type { CaseContext } from "../grade-submission.ts";
import { askChecker } from "./checker.ts";
import { execute } from "./execute.ts";
import { eventsOf, inspectRun, logsOf } from "./inspect-run.ts";

/** A task and the student's program, ready to be given inputs. */
export interface Subject {
  task: RunTask;
  built: Built;
  context: CaseContext;
}

/** What it takes to judge an execution, which need not have come from a program. */
export interface Criteria {
  task: RunTask;
  context: { grader: { answers: Answers } };
}

export type Usage = Pick<Execution, "cpuMs" | "wallMs" | "peakMemoryBytes">;

/** How one input went. Without a finding, it passed. */
export interface Trial extends Usage {
  input: Input;
  finding?: Finding;
  /** The call that was made to fail, if the run got that far. */
  fault?: ProbeEvent;
}

// A shell reports a program that crashed as 128 plus the signal's number.
const crashCodes: Record<number, string> = {
  132: "SIGILL",
  134: "SIGABRT",
  136: "SIGFPE",
  139: "SIGSEGV",
};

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
  const collect =
    task.compare.mode === "checker" && names.length === 0 ? "changes" : [...names, ...logs];
  const execution = await execute({ ...task, input }, built, {
    collect,
    env,
    findLines: context.explain,
  });
  const isWatched = logs.length > 0 || built.memoryCheck !== "off";
  const seen = isWatched ? await inspectRun(subject, execution) : undefined;
  const finding = seen ?? (await judgeExecution(subject, input, expected, execution));
  if (finding && task.run) await blameMissingTool(context.grader.sandbox, task.run, execution);
  const fault = env && eventsOf(execution).find(({ event }) => event === "fault");
  const { cpuMs, wallMs, peakMemoryBytes } = execution;
  return { input, finding, fault, cpuMs, wallMs, peakMemoryBytes };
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

export async function judgeExecution(
  criteria: Criteria,
  input: Input,
  expected: Expectation | undefined,
  reported: Execution,
): Promise<Finding | undefined> {
  const { run, compare, limits } = criteria.task;
  const execution = run?.kind === "script" ? withShellSignal(reported, expected?.exit) : reported;
  const cutShort = judgeEnding(execution, limits);
  if (cutShort?.kind === "output-limit") requireRoomFor(expected, limits);
  if (cutShort) return cutShort;
  const finding =
    compare.mode === "checker"
      ? await askChecker(criteria, compare.checker, input, expected, execution)
      : judgeOutput(execution, expected ?? { exit: 0, files: {} }, compare, limits);
  return finding && { ...finding, outputDigest: outputDigest(execution, expected) };
}

// The right answer itself must fit, or no program could pass.
function requireRoomFor(expected: Expectation | undefined, limits: Limits): void {
  const texts = [expected?.stdout, expected?.stderr];
  const size = texts.reduce(
    (total, text) => total + (text?.kind === "equals" ? text.bytes.length : 0),
    0,
  );
  if (size <= limits.output) return;
  throw new GraderError(
    `The right output has ${formatSize(size)}, which is past this case's output limit of ${formatLimit(limits, "output")}.`,
    {
      hint: "Raise `limits: { output: … }`.",
    },
  );
}

// What a case does not check, such as a stack trace on standard error, is no part of the answer.
function outputDigest(
  { ending, stdout, stderr, files }: Execution,
  expected: Expectation | undefined,
): string {
  const checked = [
    ending,
    (!expected || expected.stdout) && stdout,
    expected?.stderr && stderr,
    Object.keys(expected?.files ?? {}).map((path) => bytesAt(files, path)),
  ];
  return digestOf(checked).slice(0, 16);
}

export function withShellSignal(execution: Execution, expectedExit: number | undefined): Execution {
  const { ending } = execution;
  const signal =
    ending.kind === "exited" && ending.code !== expectedExit && crashCodes[ending.code];
  return signal ? { ...execution, ending: { kind: "signalled", signal } } : execution;
}
