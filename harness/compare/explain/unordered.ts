import type { TextComparison } from "../../model/assignment.ts";
import type { DiffLine, DiffRow } from "../../model/finding.ts";
import { count, listOf } from "../../support/text.ts";
import { showLine } from "../diff/show-line.ts";
import { unmatchedLines } from "../modes/unordered.ts";
import type { Line } from "../scan.ts";
import type { Explanation } from "./explanation.ts";

const maxShown = 5;

export function explainUnordered(
  expected: string,
  actual: string,
  comparison: TextComparison,
): Explanation {
  const missing = sample(unmatchedLines(expected, actual, comparison));
  const extra = sample(unmatchedLines(actual, expected, comparison));
  const differences = [
    ...(missing.total > 0 ? [`lacks ${count(missing.total, "expected line")}`] : []),
    ...(extra.total > 0 ? [`has ${count(extra.total, "extra line")}`] : []),
  ];
  return {
    problem: `${listOf(differences)}.`,
    hint: "The order of the lines does not matter, but how often each appears does.",
    rows: [
      ...missing.shown.map((line): DiffRow => ({ kind: "missing", expected: line })),
      ...fold(missing.total, "more missing line"),
      ...extra.shown.map((line): DiffRow => ({ kind: "extra", actual: line })),
      ...fold(extra.total, "more extra line"),
    ],
  };
}

function sample(lines: Iterable<Line>): { shown: DiffLine[]; total: number } {
  const shown: DiffLine[] = [];
  let total = 0;
  for (const line of lines) if (total++ < maxShown) shown.push(showLine(line));
  return { shown, total };
}

function fold(total: number, noun: string): DiffRow[] {
  return total > maxShown ? [{ kind: "fold", note: count(total - maxShown, noun) }] : [];
}
