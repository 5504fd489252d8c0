import type { TextComparison } from "../../model/assignment.ts";
import { foldCase, type Line, linesOf, trimBlanks } from "../scan.ts";
import { lineKey } from "./lines.ts";

export function sameLinesInAnyOrder(
  expected: string,
  actual: string,
  comparison: TextComparison,
): boolean {
  const isCovered = (text: string, other: string): boolean =>
    unmatchedLines(text, other, comparison).next().done === true;
  return (
    checksum(foldCase(expected, comparison)) === checksum(foldCase(actual, comparison)) &&
    isCovered(expected, actual) &&
    isCovered(actual, expected)
  );
}

/**
 * The lines of `text` that are left when each line of `other` has cancelled one like it. A blank
 * line at the end needs no partner, but can be one: in any order, a blank line may come last.
 */
export function* unmatchedLines(
  text: string,
  other: string,
  comparison: TextComparison,
): Generator<Line, undefined> {
  const unused = new Map<string, number>();
  for (const line of linesOf(other)) {
    const key = lineKey(line, comparison);
    unused.set(key, (unused.get(key) ?? 0) + 1);
  }
  for (const line of linesOf(trimBlanks(text))) {
    const key = lineKey(line, comparison);
    const left = unused.get(key);
    if (left) unused.set(key, left - 1);
    else yield line;
  }
}

// Blind to order and to blanks. It rules out most wrong answers far faster than counting lines.
function checksum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum += Math.max(0, text.charCodeAt(at) - 32);
  return sum;
}
