// How a program on a terminal ended. Its errors stand among its other output.

import { judgeEnding } from "../../compare/judge-ending.ts";
import { withShellSignal } from "../../compile/execute.ts";
import { languages } from "../../languages/languages.ts";
import type { ComparedRun, Expectation } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import { acceptsExit } from "../../model/exit.ts";
import type { Finding } from "../../model/finding.ts";
import { excerpt } from "../../support/text.ts";
import { judgeForcedExit } from "../run/forced-exit.ts";
import { requireRoomFor } from "../run/judge-execution.ts";

const nothing = Buffer.alloc(0);
const complaint = /(error|exception)\b.*[:\n]|\bpanic|: not found|no such file|\bassert/i;

/** A crash or a limit, whatever the turn. */
export function judgeStop(
  { run, limits }: ComparedRun,
  reported: Execution,
  expected: Expectation | undefined,
): Finding | undefined {
  const exit = expected?.exit ?? 0;
  const mayBeShell = run?.kind === "script" || typeof exit === "string";
  const execution = mayBeShell ? withShellSignal(reported, exit) : reported;
  const stderr = errorsOf(execution);
  const { ending } = execution;
  const finding =
    judgeEnding({ ...execution, stdout: nothing, stderr }, limits) ??
    judgeForcedExit({ ...execution, stderr }, exit, limits);
  if (finding?.kind === "output-limit") requireRoomFor(expected, limits);
  if (finding || ending.kind !== "exited" || acceptsExit(exit, ending.code)) return finding;
  // Those who explain a failure know this one by its kind and its standard error.
  const said = excerpt(stderr, 2000);
  return languages.some((language) => language.ranOutOfMemory?.(said))
    ? { kind: "exit", message: `Your program ended with exit code ${ending.code}.`, stderr: said }
    : undefined;
}

/** What the last turn showed, if the program gave up there and that looks like an error's report. */
export function errorsOf({ ending, stderr }: Execution): Buffer {
  const hasGivenUp = ending.kind === "signalled" || (ending.kind === "exited" && ending.code !== 0);
  const sample = hasGivenUp ? excerpt(stderr, 2000) : "";
  return complaint.test(sample) ? stderr : nothing;
}

/** A run that printed just `answer`. One that `waits` counts as having ended well. */
export function asPlainRun(execution: Execution, answer: Buffer, waits: boolean): Execution {
  return waits
    ? { ...execution, stdout: answer, stderr: nothing, ending: { kind: "exited", code: 0 } }
    : { ...execution, stdout: answer, stderr: errorsOf(execution) };
}
