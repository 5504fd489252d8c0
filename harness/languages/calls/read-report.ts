// The student's code runs in the runner's process and can reach its file, so nothing is taken on trust.
import { type CallStep, listTags } from "../../model/call.ts";
import type { CallReport, CallSource } from "../../model/call-report.ts";

/** Nothing, if the runner did not get to write a whole report. */
export function readReport(bytes: Buffer, steps: readonly CallStep[]): CallReport | undefined {
  try {
    const report = JSON.parse(bytes.toString());
    const { step, outcome, loadError, leadingParameter = "" } = report;
    const isStep = Number.isInteger(step) && step >= 0 && step < steps.length;
    const isWhole = outcome.kind !== "returned" || step === steps.length - 1;
    const isSound = isOutcome(outcome) && (loadError === undefined || isError(loadError));
    if (!isStep || !isWhole || !isSound || !isText(leadingParameter)) return undefined;
    const { args, checkArguments } = steps[step] ?? {};
    const wasMade = outcome.kind === "returned" || outcome.kind === "raised";
    if (!checkArguments || !wasMade) return { ...report, arguments: undefined };
    const areValues = isListOf(report.arguments, (each) => isValue(each, 0));
    return areValues && report.arguments.length === args?.length ? report : undefined;
  } catch {
    return undefined;
  }
}

export function readSource(bytes: Buffer): CallSource | undefined {
  try {
    const { shown, program } = JSON.parse(bytes.toString());
    return isText(shown) && isText(program ?? "") ? { shown, program } : undefined;
  } catch {
    return undefined;
  }
}

// The runners stop at 100 levels.
const maxDepth = 110;

function isOutcome(outcome: unknown): boolean {
  const { kind, value, error, name, known, least, most = 0, keywords = 0, stack } = Object(outcome);
  if (kind === "returned") return isValue(value, 0);
  if (kind === "raised" || kind === "aborted") return isError(error);
  const { className = "", signatures, misfit } = Object(outcome);
  if (kind === "missing") return isListOf(known, isText) && isText(className);
  if (kind === "signature") return isListOf(signatures, isText) && (!misfit || isMisfit(misfit));
  if (kind === "keyword") return isText(name) && isListOf(known, isText) && isText(stack);
  return kind === "arity" && [least, most, keywords].every(Number.isInteger) && isText(stack);
}

function isMisfit(misfit: unknown): boolean {
  const { argument, value, type } = Object(misfit);
  return Number.isInteger(argument) && isText(value) && isText(type);
}

function isError(error: unknown): boolean {
  const { classes, message, given = "", stack } = Object(error);
  return isListOf(classes, isText) && [message, given, stack].every(isText);
}

function isValue(item: unknown, depth: number): boolean {
  const { type, value, digits, items, tag, entries, typeName, shown } = Object(item);
  const isInner = (inner: unknown): boolean => depth < maxDepth && isValue(inner, depth + 1);
  switch (type) {
    case "boolean":
    case "string":
      return typeof value === type;
    case "integer":
      return isText(digits) && /^(0|-?[1-9]\d*)$/.test(digits);
    case "float":
      return isText(digits);
    case "list":
      return isListOf(items, isInner) && (tag === undefined || listTags.includes(tag));
    case "map":
      return isListOf(entries, (entry) => isListOf(entry, isInner) && entry.length === 2);
    case "other":
      return isText(typeName) && isText(shown);
    default:
      return type === "null";
  }
}

function isListOf(list: unknown, isItem: (item: unknown) => boolean): list is unknown[] {
  return Array.isArray(list) && list.every(isItem);
}

function isText(item: unknown): item is string {
  return typeof item === "string";
}
