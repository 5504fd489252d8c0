import { compareOutput } from "../../compare/compare-output.ts";
import { judgeEnding } from "../../compare/judge-ending.ts";
import type { Expectation, Input, RunTask } from "../../model/assignment.ts";
import { digestOf } from "../../model/digest.ts";
import { GraderError } from "../../model/errors.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { formatLimit, formatSize, type Limits } from "../../model/limits.ts";
import type { Answers } from "../answers.ts";
import { askChecker } from "./checker.ts";

/** What it takes to judge an execution, which need not have come from a program. */
export interface Criteria {
  task: RunTask;
  /** All the cases of one submission share their `builds`. */
  context: { grader: { answers: Answers }; builds?: object };
}

// A shell reports a program that crashed as 128 plus the signal's number.
const crashCodes: Record<number, string> = {
  132: "SIGILL",
  134: "SIGABRT",
  136: "SIGFPE",
  139: "SIGSEGV",
};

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
      : await compareOutput(execution, expected ?? { exit: 0, files: {} }, compare, limits);
  return finding && { ...finding, outputDigest: outputDigest(execution, expected) };
}

export function withShellSignal(execution: Execution, expectedExit: number | undefined): Execution {
  const { ending } = execution;
  const signal =
    ending.kind === "exited" && ending.code !== expectedExit && crashCodes[ending.code];
  return signal ? { ...execution, ending: { kind: "signalled", signal } } : execution;
}

// The instructor's answer itself must fit, or no program could pass.
function requireRoomFor(expected: Expectation | undefined, limits: Limits): void {
  const texts = [expected?.stdout, expected?.stderr];
  const size = texts.reduce(
    (total, text) => total + (text?.kind === "equals" && !text.isSubmitted ? text.bytes.length : 0),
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
