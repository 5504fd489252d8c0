import type { TextComparison } from "../../model/assignment.ts";
import type { DiffRow } from "../../model/finding.ts";
import { firstTokenDifference } from "../modes/tokens.ts";
import { foldCase, type Line, type Span, trimBlanks } from "../scan.ts";
import { changedRow, characterStart } from "./show-line.ts";

/** Two lines that differ, with what matters under the comparison marked in each. */
export function markedRow(expected: Line, actual: Line, comparison: TextComparison): DiffRow {
  const marks = differingSpans(expected.text, actual.text, comparison);
  const row = changedRow({ ...expected, mark: marks.expected }, { ...actual, mark: marks.actual });
  const isEnded = expected.text.endsWith("\n");
  if (row.kind === "changed" && comparison.mode === "exact") {
    if (isEnded !== actual.text.endsWith("\n")) {
      (isEnded ? row.actual : row.expected).note = "no newline at the end";
    }
  }
  return row;
}

export function differingSpans(
  expectedLine: string,
  actualLine: string,
  comparison: TextComparison,
): { expected: Span; actual: Span } {
  const isExact = comparison.mode === "exact";
  const expected = isExact ? expectedLine : trimBlanks(expectedLine);
  const actual = isExact ? actualLine : trimBlanks(actualLine);
  const tokens = comparison.mode === "tokens" && firstTokenDifference(expected, actual, comparison);
  if (tokens) return tokens;
  const start = characterStart(expected, sharedStart(expected, actual, comparison));
  const most = Math.min(expected.length, actual.length) - start;
  let tail = 0;
  while (
    tail < most &&
    agree(expected, expected.length - 1 - tail, actual, actual.length - 1 - tail, comparison)
  ) {
    tail++;
  }
  if (tail > 0 && characterStart(expected, expected.length - tail) < expected.length - tail) tail--;
  return { expected: [start, expected.length - tail], actual: [start, actual.length - tail] };
}

/** How many characters the two have in common before they part. */
export function sharedStart(expected: string, actual: string, comparison: TextComparison): number {
  const most = Math.min(expected.length, actual.length);
  let at = 0;
  while (at < most && agree(expected, at, actual, at, comparison)) at++;
  return at;
}

function agree(
  a: string,
  atA: number,
  b: string,
  atB: number,
  comparison: TextComparison,
): boolean {
  return (
    a.charCodeAt(atA) === b.charCodeAt(atB) ||
    foldCase(a.charAt(atA), comparison) === foldCase(b.charAt(atB), comparison)
  );
}
