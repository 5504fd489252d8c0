import type { ExpectedResult, TextComparison } from "../../model/assignment.ts";
import type { CallStep } from "../../model/call.ts";
import type { CallReport, Notation, RaisedError } from "../../model/call-report.ts";
import type { Finding, SourceLine } from "../../model/finding.ts";
import { GraderError } from "../../support/errors.ts";
import { listOf } from "../../support/text.ts";
import { valuesAgree } from "../values.ts";
import {
  explainAborted,
  explainArity,
  explainKeyword,
  explainMissing,
  explainSignature,
} from "./explain-refusal.ts";
import { explainValue } from "./explain-value.ts";
import { brief, errorText, inLanguage, stepTitle } from "./wording.ts";

/** A call that was made, and what it takes to speak of it in the student's language. */
export interface PlayedCall {
  steps: readonly CallStep[];
  report: CallReport;
  /** What the steps wrote to standard output. */
  printed: string;
  notation: Notation;
  /** Every name that the assignment calls. None of them is a typo of another. */
  askedFor(): ReadonlySet<string>;
  linesOf(stack: string): SourceLine[];
}

/** What is wrong with how a call ended. Without `allowed`, it may return anything. */
export function judgeResult(
  call: PlayedCall,
  allowed: readonly ExpectedResult[] | undefined,
  comparison: TextComparison,
): Finding | undefined {
  const translated = allowed?.map((each) =>
    each.kind === "returns" ? { ...each, value: inLanguage(each.value, call.notation) } : each,
  );
  const finding = judgeOutcome(call, translated, comparison);
  const { leadingParameter, step } = call.report;
  // The cell that failed may be a later try at this function, which then never took effect.
  if (finding && call.report.outcome.kind === "returned" && failedCell(call))
    return { ...finding, message: [finding.message, ...earlierError(call)].join("\n") };
  if (!finding || !leadingParameter) return finding;
  const parameter = leadingParameter.slice(0, 100);
  const diagnosis = `${call.steps[step]?.name} seems to have a parameter too many: ${parameter} takes the call's first argument.`;
  return {
    ...finding,
    diagnosis,
    message: `${diagnosis}\n${finding.message}`,
    hint: `The call does not pass ${parameter}. Keep what the constructor gets in the object, and use it from there.`,
  };
}

function judgeOutcome(
  call: PlayedCall,
  allowed: readonly ExpectedResult[] | undefined,
  comparison: TextComparison,
): Finding | undefined {
  const { outcome, loadError } = call.report;
  const step = call.steps[call.report.step];
  if (!step) throw new GraderError("A call ended at a step that it does not have.");
  switch (outcome.kind) {
    case "missing": {
      const { finding, isSure } = explainMissing(
        step,
        outcome,
        classOf(step, call),
        call.askedFor(),
      );
      if (!loadError) return finding;
      if (isSure && step.kind === "method") return finding;
      const cell = failedCell(call);
      return {
        kind: "crash",
        message: `${cell ? `Cell ${cell}` : "Loading your file"} stopped with ${errorText(loadError)}\n${finding.message}`,
        hint: `Nothing ${cell ? "in the cell " : ""}after that line was run, or defined. ${finding.hint}`,
        trace: call.linesOf(loadError.stack),
      };
    }
    case "arity":
      return { ...explainArity(step, outcome), trace: call.linesOf(outcome.stack) };
    case "keyword":
      return { ...explainKeyword(step, outcome), trace: call.linesOf(outcome.stack) };
    case "signature":
      return explainSignature(step, outcome);
    case "aborted":
      return { ...explainAborted(step, outcome), trace: call.linesOf(outcome.error.stack) };
    case "raised":
      return judgeError(call, step, outcome.error, allowed ?? []);
    case "returned": {
      const { value: actual } = outcome;
      const values = allowed?.flatMap((each) => (each.kind === "returns" ? each.value : []));
      if (!allowed || !values || values.some((value) => valuesAgree(value, actual, comparison)))
        return undefined;
      const [expected] = values;
      const title = stepTitle(step);
      if (expected && allowed.length === 1)
        return explainValue({ ...call, title, expected, actual, comparison });
      const due = call.steps[dueAt(allowed[0], call)] ?? step;
      const did =
        due === step && step.kind !== "new"
          ? `returned ${brief(actual, call.notation)}`
          : "raised no error";
      return {
        kind: "output",
        message: `${stepTitle(due)} ${did}, where it should ${wanted(allowed, call)}.`,
      };
    }
  }
}

/** The index of the step that must give this result. */
export function dueAt(
  result: (Pick<ExpectedResult, "kind"> & { step?: number }) | undefined,
  { steps }: Pick<PlayedCall, "steps">,
): number {
  return (result?.kind === "raises" ? result.step : undefined) ?? steps.length - 1;
}

function judgeError(
  call: PlayedCall,
  step: CallStep,
  error: RaisedError,
  allowed: readonly ExpectedResult[],
): Finding | undefined {
  const { step: at } = call.report;
  if (errorsMetBy(error, allowed, call).length > 0) return undefined;
  const missed = call.steps.slice(0, at)[dueAt(allowed[0], call)];
  if (missed) {
    return {
      kind: "output",
      message: `${stepTitle(missed)} raised no error, where it should ${wanted(allowed, call)}.`,
    };
  }
  const trace = call.linesOf(error.stack);
  if (allowed.some((each) => each.kind === "raises" && dueAt(each, call) === at)) {
    const message = `${stepTitle(step)} raised the wrong class of error: it should ${wanted(allowed, call)}.`;
    return { kind: "output", message: `${message}\nIt raised ${errorText(error)}`, trace };
  }
  const isEarly = at < dueAt(allowed[0], call);
  const lines = [
    `${stepTitle(step)} raised ${errorText(error)}`,
    ...(isEarly
      ? [`That is step ${at + 1} of ${call.steps.length} in the call, and it should succeed.`]
      : []),
    ...(!isEarly && allowed.length > 0 ? [`It should ${wanted(allowed, call)}.`] : []),
    ...earlierError(call),
  ];
  return { kind: "crash", message: lines.join("\n"), trace };
}

function earlierError(call: PlayedCall): string[] {
  const { loadError } = call.report;
  if (!loadError) return [];
  const place = call.linesOf(loadError.stack).at(-1);
  const what = place?.cell ? `line ${place.line} of cell ${place.cell}` : "loading your file";
  return [`Before that, ${what} stopped with ${errorText(loadError)}`];
}

function failedCell({ report, linesOf }: PlayedCall): number | undefined {
  return linesOf(report.loadError?.stack ?? "").at(-1)?.cell;
}

/** The allowed errors that this one is, by its class and its step. */
export function errorsMetBy(
  error: RaisedError,
  allowed: readonly ExpectedResult[],
  call: PlayedCall,
): Extract<ExpectedResult, { kind: "raises" }>[] {
  return allowed
    .filter((each) => each.kind === "raises")
    .filter((each) => dueAt(each, call) === call.report.step)
    .filter((each) => each.error === undefined || isA(error, each.error));
}

// Either name may come with its module: Bank::Overdrawn, json.JSONDecodeError.
function isA({ classes }: RaisedError, name: string): boolean {
  const bare = name.split(".").at(-1);
  return classes.some((each) => each === bare || each.endsWith(`::${name}`));
}

function wanted(allowed: readonly ExpectedResult[], { notation }: PlayedCall): string {
  const options = allowed.map((each) =>
    each.kind === "returns"
      ? `return ${brief(each.value, notation)}`
      : `raise ${each.error ?? "an error"}`,
  );
  return listOf(options, "or");
}

function classOf(step: CallStep, { steps, report }: PlayedCall): string | undefined {
  if (step.kind !== "method") return undefined;
  return steps
    .slice(0, report.step)
    .findLast((each) => each.kind === "new" && (!step.on || each.as === step.on))?.name;
}
