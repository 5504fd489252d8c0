import { judgeTurns } from "../checks/dialogue/judge-turns.ts";
import { judgePlayed } from "../checks/run/calls/judge-call-result.ts";
import { judgeExecution } from "../checks/run/judge-execution.ts";
import { dueAt, type PlayedCall } from "../compare/calls/judge-result.ts";
import { calls as javascript } from "../languages/javascript/calls.ts";
import type { ComparedRun, Expectation, Input } from "../model/assignment.ts";
import type { CallResult, CallStep } from "../model/call.ts";
import type { CallOutcome } from "../model/call-report.ts";
import type { Dialogue } from "../model/dialogue.ts";
import type { Execution } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import type { Answer } from "../model/reference.ts";
import type { Answers } from "../reference/answers.ts";

export const noOutput: Answer = { exit: 0 };
export const noResult: Answer = { exit: 0, result: { kind: "returns", value: { type: "null" } } };

/** What is asked of a program, and what it is held to. */
export interface Demand {
  task: ComparedRun;
  input: Input;
  /** Absent where a checker decides alone. */
  expected: Expectation | undefined;
}

/** What a student would be told whose program gave this answer. Nothing is run. */
export async function judgeAnswer(
  answers: Answers,
  { task, input, expected }: Demand,
  answer: Answer,
): Promise<Finding | undefined> {
  const criteria = { task, context: { grader: { answers } } };
  const execution = executionOf(answer);
  if (input.dialogue) {
    const played = withWaits(execution, answer, input.dialogue);
    return judgeTurns(criteria, input, input.dialogue, expected, played);
  }
  return input.call && answer.result
    ? judgePlayed(
        criteria,
        input,
        playedCall(input.call, answer.result, answer.arguments),
        expected,
        execution,
      )
    : judgeExecution(criteria, input, expected, execution);
}

/** An answer that says nothing of the arguments has left them as they were. */
function playedCall(steps: CallStep[], result: CallResult, left = steps.at(-1)?.args): PlayedCall {
  const outcome: CallOutcome =
    result.kind === "returns"
      ? { kind: "returned", value: result.value }
      : {
          kind: "raised",
          error: { classes: [result.error ?? "Error"], message: result.message ?? "", stack: "" },
        };
  return {
    steps,
    report: { step: dueAt(result, { steps }), outcome, arguments: left },
    printed: "",
    notation: javascript,
    askedFor: () => new Set(),
    linesOf: () => [],
  };
}

/** The answer may be that to another dialogue. One that is left waiting reads on, and says no more. */
function withWaits(
  execution: Execution,
  { waits: own = [], isWaiting }: Answer,
  { typed }: Dialogue,
): Execution {
  const mostWaits = typed.length + (typed.at(-1) === "eof" ? 0 : 1);
  const count = isWaiting ? mostWaits : Math.min(own.length, mostWaits);
  const waits = Array.from({ length: count }, (_, at) => own[at] ?? execution.stdout.length);
  const ending = count > typed.length ? ({ kind: "waiting" } as const) : execution.ending;
  return { ...execution, waits, ending };
}

function executionOf({ stdout, stderr, exit, files }: Answer): Execution {
  return {
    ending: { kind: "exited", code: exit },
    stdout: stdout ?? Buffer.alloc(0),
    stderr: stderr ?? Buffer.alloc(0),
    files: files ?? noFiles,
    reached: [],
    cpuMs: 0,
    wallMs: 0,
    peakMemoryBytes: 0,
  };
}
