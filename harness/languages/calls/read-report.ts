// The student's code runs in the runner's process and can reach its file, so nothing is taken on trust.
import type { CallReport } from "../../model/call-report.ts";

/** Nothing, if the runner did not get to write a whole report. */
export function readReport(bytes: Buffer, stepCount: number): CallReport | undefined {
  try {
    const report = JSON.parse(bytes.toString());
    const { step, outcome, loadError, leadingParameter = "" } = report;
    const isStep = Number.isInteger(step) && step >= 0 && step < stepCount;
    const isWhole = outcome.kind !== "returned" || step === stepCount - 1;
    const isSound = isOutcome(outcome) && (loadError === undefined || isError(loadError));
    return isStep && isWhole && isSound && isText(leadingParameter) ? report : undefined;
  } catch {
    return undefined;
  }
}

// The runners stop at 100 levels.
const maxDepth = 110;

function isOutcome(outcome: unknown): boolean {
  const { kind, value, error, known, least, most = 0, keywords = 0, stack } = Object(outcome);
  if (kind === "returned") return isValue(value, 0);
  if (kind === "raised" || kind === "aborted") return isError(error);
  if (kind === "missing") return isListOf(known, isText);
  return kind === "arity" && [least, most, keywords].every(Number.isInteger) && isText(stack);
}

function isError(error: unknown): boolean {
  const { classes, message, stack } = Object(error);
  return isListOf(classes, isText) && isText(message) && isText(stack);
}

function isValue(item: unknown, depth: number): boolean {
  const { type, value, digits, items, entries, typeName, shown } = Object(item);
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
      return isListOf(items, isInner);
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
