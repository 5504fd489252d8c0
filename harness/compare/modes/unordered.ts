import type { TextComparison } from "../../model/assignment.ts";
import { countLines, type Line, linesOf, trimBlanks } from "../scan.ts";
import { lineKey } from "./lines.ts";

export function sameLinesInAnyOrder(
  expected: string,
  actual: string,
  comparison: TextComparison,
): boolean {
  return (
    countLines(trimBlanks(expected)) === countLines(trimBlanks(actual)) &&
    unmatchedLines(actual, expected, comparison).next().done === true
  );
}

/** The lines of `text` that are left when each line of `other` has cancelled one like it. */
export function* unmatchedLines(
  text: string,
  other: string,
  comparison: TextComparison,
): Generator<Line, undefined> {
  const unused = new Map<string, number>();
  for (const line of linesOf(trimBlanks(other))) {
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
