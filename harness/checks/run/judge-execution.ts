import { compareOutput } from "../../compare/compare-output.ts";
import { judgeEnding } from "../../compare/judge-ending.ts";
import { withShellSignal } from "../../compile/execute.ts";
import type { Expectation, Input } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { formatLimit, formatSize, type Limits } from "../../model/limits.ts";
import { digestOf } from "../../support/digest.ts";
import { GraderError } from "../../support/errors.ts";
import { askChecker } from "./checker.ts";
import { judgeForcedExit } from "./forced-exit.ts";
import type { Criteria } from "./subject.ts";

export async function judgeExecution(
  criteria: Criteria,
  input: Input,
  expected: Expectation | undefined,
  reported: Execution,
): Promise<Finding | undefined> {
  const { run, compare, limits } = criteria.task;
  const exit = expected?.exit ?? 0;
  // Any command may start a shell, and `nonzero` or `any` would accept its report of a crash.
  const mayBeShell = run?.kind === "script" || typeof exit === "string";
  const execution = mayBeShell ? withShellSignal(reported, exit) : reported;
  const cutShort = judgeEnding(execution, limits) ?? judgeForcedExit(execution, exit, limits);
  if (cutShort?.kind === "output-limit") requireRoomFor(expected, limits);
  if (cutShort) return cutShort;
  const finding =
    compare.mode === "checker"
      ? await askChecker(criteria, compare.checker, input, expected, execution)
      : await compareOutput(execution, expected ?? { exit: 0, files: {} }, compare, limits, input);
  return finding && { ...finding, outputDigest: outputDigest(execution, expected) };
}

// The instructor's answer itself must fit, or no program could pass.
export function requireRoomFor(expected: Expectation | undefined, limits: Limits): void {
  const { stdout, stderr, dialogue } = expected ?? {};
  const texts = [
    stdout,
    stderr,
    dialogue?.whole,
    ...(dialogue?.turns ?? []).map(({ text }) => text),
  ];
  const size = texts.reduce(
    (total, text) => total + (text?.kind === "equals" && !text.submittedAs ? text.bytes.length : 0),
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
