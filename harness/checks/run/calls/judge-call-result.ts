import { dueAt, judgeResult, type PlayedCall } from "../../../compare/calls/judge-result.ts";
import { brief, errorText } from "../../../compare/calls/wording.ts";
import { compareOutput } from "../../../compare/compare-output.ts";
import { withEvidence } from "../../../compare/evidence.ts";
import { type Expectation, exactly, type Input } from "../../../model/assignment.ts";
import type { CallResult } from "../../../model/call.ts";
import type { CallOutcome } from "../../../model/call-report.ts";
import type { Execution } from "../../../model/execution.ts";
import type { Finding } from "../../../model/finding.ts";
import { askChecker } from "../checker.ts";
import type { Criteria } from "../subject.ts";

/** Judges how a call ended, and what it printed and wrote. */
export async function judgePlayed(
  criteria: Criteria,
  input: Input,
  call: PlayedCall,
  expected: Expectation | undefined,
  execution: Execution,
): Promise<Finding | undefined> {
  const { compare, limits } = criteria.task;
  const { outcome, step } = call.report;
  const ended = { ...execution, ending: { kind: "exited", code: 0 } as const };
  if (compare.mode === "checker") {
    const isAnswer =
      outcome.kind === "returned" ||
      (outcome.kind === "raised" && step === dueAt(expected?.results?.[0], call));
    if (!isAnswer) return judgeResult(call, expected?.results, exactly);
    return askChecker(criteria, compare.checker, input, expected, ended, answerOf(outcome, call));
  }
  const wrong = judgeResult(call, expected?.results, compare);
  if (wrong) return withEvidence(wrong, execution, limits);
  const rest = expected && (await compareOutput(ended, expected, compare, limits, input));
  const right = rest?.right?.filter((part) => part !== "the exit code") ?? [];
  if (expected?.results) right.unshift("the call's result");
  return rest && { ...rest, right: right.length > 0 ? right : undefined };
}

function answerOf(
  outcome: Extract<CallOutcome, { kind: "returned" | "raised" }>,
  { notation }: PlayedCall,
): { result: CallResult; said: string } {
  if (outcome.kind === "returned") {
    const { value } = outcome;
    return { result: { kind: "returns", value }, said: `It returned ${brief(value, notation)}.` };
  }
  const { error } = outcome;
  return {
    result: { kind: "raises", error: error.classes[0] },
    said: `It raised ${errorText(error)}`,
  };
}
