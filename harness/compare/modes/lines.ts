import type { TextComparison } from "../../model/assignment.ts";
import { foldCase, type Line, linesOf, trimBlanks } from "../scan.ts";

export function sameLines(expected: string, actual: string, comparison: TextComparison): boolean {
  const others = linesOf(trimBlanks(actual));
  for (const line of linesOf(trimBlanks(expected))) {
    const other = others.next().value;
    if (!other || lineKey(line, comparison) !== lineKey(other, comparison)) return false;
  }
  return others.next().done === true;
}

/** What counts of a line, in the modes that ignore how it ends. */
export function lineKey({ text }: Line, comparison: TextComparison): string {
  return foldCase(trimBlanks(text), comparison);
}
