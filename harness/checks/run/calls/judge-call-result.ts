import { judgeArguments } from "../../../compare/calls/judge-arguments.ts";
import { judgeMessage } from "../../../compare/calls/judge-message.ts";
import { dueAt, judgeResult, type PlayedCall } from "../../../compare/calls/judge-result.ts";
import { brief, errorText } from "../../../compare/calls/wording.ts";
import { compareOutput } from "../../../compare/compare-output.ts";
import { withEvidence } from "../../../compare/evidence.ts";
import { type Expectation, exactly, type Input } from "../../../model/assignment.ts";
import type { CallResult, Value } from "../../../model/call.ts";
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
    // As with output, a checker replaces only the comparison of whole texts.
    const partial = (expected?.results ?? []).map((each) =>
      each.kind === "raises" && each.message?.kind === "equals"
        ? { ...each, message: undefined }
        : each,
    );
    return (
      (await judgeMessage(call, partial, ended, exactly, limits)) ??
      askChecker(criteria, compare.checker, input, expected, ended, answerOf(outcome, call))
    );
  }
  const ofResult = judgeResult(call, expected?.results, compare);
  const ofArguments = expected?.arguments && judgeArguments(call, expected.arguments, compare);
  // A function that returns what it should have changed has both wrong, for the one reason.
  const isCause = outcome.kind === "returned" && ofArguments?.diagnosis;
  const wrong =
    (isCause ? ofArguments : ofResult) ??
    (await judgeMessage(call, expected?.results ?? [], ended, compare, limits)) ??
    ofArguments;
  if (wrong) return withEvidence(wrong, execution, limits);
  const rest = expected && (await compareOutput(ended, expected, compare, limits, input));
  const right = rest?.right?.filter((part) => part !== "the exit code") ?? [];
  if (expected?.results) right.unshift("the call's result");
  return rest && { ...rest, right: right.length > 0 ? right : undefined };
}

function answerOf(
  outcome: Extract<CallOutcome, { kind: "returned" | "raised" }>,
  { notation, report }: PlayedCall,
): { result: CallResult; arguments?: Value[]; said: string } {
  if (outcome.kind === "returned") {
    const { value } = outcome;
    const left = report.arguments?.map((each) => brief(each, notation)).join(", ");
    return {
      result: { kind: "returns", value },
      arguments: report.arguments,
      said: `It returned ${brief(value, notation)}${left ? `, and left its arguments as ${left}` : ""}.`,
    };
  }
  const { error } = outcome;
  return {
    result: { kind: "raises", error: error.classes[0], message: error.given ?? error.message },
    arguments: report.arguments,
    said: `It raised ${errorText(error)}`,
  };
}
