import type { TextComparison } from "../../model/assignment.ts";
import type { DiffRow } from "../../model/finding.ts";
import { lineDiff } from "../diff/line-diff.ts";
import { changedRow, lineAround, showInline, showLine } from "../diff/show-line.ts";
import type { TokenDifference } from "../modes/tokens.ts";
import { isInteger, isNumber, isRounded } from "../numbers.ts";
import { countLines, trimBlanks } from "../scan.ts";
import type { Diagnosis, Explanation } from "./explanation.ts";

export function explainByToken(
  expected: string,
  actual: string,
  difference: TokenDifference,
  comparison: TextComparison,
): Explanation {
  const [wanted, got] = [
    expected.slice(...difference.expected),
    actual.slice(...difference.actual),
  ];
  const left = lineAround(expected, difference.expected);
  const right = lineAround(actual, difference.actual);
  if (got === "") {
    const rows: DiffRow[] = [{ kind: "missing", expected: showLine(left) }];
    return { problem: `stops early: "${showInline(wanted)}" should come next.`, rows };
  }
  if (wanted === "") {
    const problem = `goes on after the right answer, with "${showInline(got)}".`;
    return { problem, rows: [{ kind: "extra", actual: showLine(right) }] };
  }
  const where = `on line ${right.number}`;
  const diagnosis = wrongNumber(wanted, got, where, comparison) ?? {
    problem: `has "${showInline(got)}" ${where}, where "${showInline(wanted)}" is expected.`,
  };
  // Line breaks do not count here, so whole lines are compared only where both break alike.
  if (countLines(trimBlanks(expected)) === countLines(trimBlanks(actual))) {
    const { rows, rightLines } = lineDiff(expected, actual, comparison);
    const breaksAlike = left.number === right.number && rightLines === left.number - 1;
    if (breaksAlike) return { ...diagnosis, rows, rightLines };
  }
  return { ...diagnosis, rows: [changedRow(left, right)] };
}

/** For two numbers that a tolerance did not reconcile. */
export function wrongNumber(
  expected: string,
  actual: string,
  where: string,
  { tolerance }: TextComparison,
): Diagnosis | undefined {
  if (!tolerance || !isNumber(expected) || !isNumber(actual)) return undefined;
  const both = `${showInline(actual)}, where ${showInline(expected)} is expected`;
  if (isInteger(expected)) {
    return { problem: `has a wrong number ${where}: ${both}.`, hint: "An integer must be exact." };
  }
  const allowed = Math.max(tolerance.absolute, tolerance.relative * Math.abs(Number(expected)));
  const error = Math.abs(Number(expected) - Number(actual));
  const short = (amount: number): number => Number(amount.toPrecision(3));
  const advice = isRounded(actual, expected) ? " Try printing more digits." : "";
  return {
    problem: `has a number outside the tolerance ${where}: ${both}.`,
    hint: `It is off by ${short(error)}, and may be off by ${short(allowed)}.${advice}`,
  };
}
