import type { TextComparison } from "../../model/assignment.ts";
import type { DiffLine, DiffRow } from "../../model/finding.ts";
import { count } from "../../support/text.ts";
import { sameText } from "../matches.ts";
import { countLines, type Line, linesOf, trimBlanks } from "../scan.ts";
import { align, type LinePair } from "./align.ts";
import { markedRow } from "./mark.ts";
import { showLine } from "./show-line.ts";

export interface LineDiff {
  rows: DiffRow[];
  /** How many lines are right before the first that is not. */
  rightLines: number;
  firstWrong: LinePair | undefined;
}

const contextLines = 3;
const maxWrongRows = 6;
const maxRows = 16;
// Aligning is quadratic, so it sees only this much of each text.
const windowLines = 100;
const windowLength = 20_000;

/** A window that opens just before the first line that is wrong under the comparison. */
export function lineDiff(expected: string, actual: string, comparison: TextComparison): LineDiff {
  const isSame = (a: Line, b: Line): boolean =>
    a.text === b.text || sameText(a.text, b.text, comparison);
  const [wantedText, gotText] = [counted(expected, comparison), counted(actual, comparison)];
  const [wanted, got] = [linesOf(wantedText), linesOf(gotText)];
  const before: LinePair[] = [];
  let [left, right] = [wanted.next().value, got.next().value];
  let rightLines = 0;
  for (; left && right && isSame(left, right); rightLines++) {
    if (before.push({ expected: left, actual: right, same: true }) > contextLines + 1) {
      before.shift();
    }
    [left, right] = [wanted.next().value, got.next().value];
  }
  if (rightLines > before.length) before.shift();
  const totals = { expected: countLines(wantedText), actual: countLines(gotText) };
  const aligned = align(windowFrom(left, wanted), windowFrom(right, got), isSame);
  const shown = [...before, ...worthShowing(aligned, totals)];
  const skipped = rightLines - before.length;
  const rows = shown.flatMap((pair) => rowOf(pair, comparison));
  if (skipped > 0) rows.unshift({ kind: "fold", note: count(skipped, "right line") });
  rows.push(...remainder(shown, aligned, totals));
  return { rows, rightLines, firstWrong: aligned.find(({ same }) => !same) };
}

type Totals = Record<"expected" | "actual", number>;

// Blank lines at the end count only in an exact comparison.
function counted(text: string, { mode }: TextComparison): string {
  return mode === "exact" ? text : trimBlanks(text);
}

function windowFrom(first: Line | undefined, rest: Iterator<Line, undefined>): Line[] {
  const lines: Line[] = [];
  let length = 0;
  for (let line = first; line; line = rest.next().value) {
    length += line.text.length;
    if (lines.push(line) >= windowLines || length > windowLength) break;
  }
  return lines;
}

function worthShowing(aligned: readonly LinePair[], totals: Totals): LinePair[] {
  // Past the edge of one side's window, the other's lines would only seem to have no partner.
  const edges = (["expected", "actual"] as const).map((side) =>
    lastNumber(aligned, side) < totals[side] && aligned.some((pair) => pair[side])
      ? aligned.findLastIndex((pair) => pair[side]) + 1
      : maxRows,
  );
  const known = aligned.slice(0, Math.min(maxRows, ...edges));
  const wrong = known.flatMap(({ same }, at) => (same ? [] : at));
  const lastWrong = wrong.slice(0, maxWrongRows).at(-1) ?? -1;
  const end = lastWrong + 1 + contextLines;
  // A fold would take as much room as the one line that it hides.
  const shownEnd = known.length === end + 1 ? known.length : end;
  return known.slice(0, Math.min(wrong[maxWrongRows] ?? Infinity, shownEnd));
}

function remainder(
  shown: readonly LinePair[],
  aligned: readonly LinePair[],
  totals: Totals,
): DiffRow[] {
  const expected = totals.expected - lastNumber(shown, "expected");
  const actual = totals.actual - lastNumber(shown, "actual");
  if (expected === 0 && actual === 0) return [];
  const isAllSeen =
    lastNumber(aligned, "expected") === totals.expected &&
    lastNumber(aligned, "actual") === totals.actual;
  let note = `not shown: ${count(expected, "more expected line")}, ${count(actual, "line")} of yours`;
  if (expected === actual) note = `${count(actual, "more line")}, not shown`;
  if (actual === 0) note = count(expected, "more missing line");
  if (expected === 0) note = count(actual, "more extra line");
  if (isAllSeen && aligned.every((pair) => pair.same || shown.includes(pair))) {
    note = count(actual, "right line");
  }
  return [{ kind: "fold", note }];
}

function lastNumber(pairs: readonly LinePair[], side: keyof Totals): number {
  return pairs.findLast((pair) => pair[side])?.[side]?.number ?? 0;
}

function rowOf({ expected, actual, same }: LinePair, comparison: TextComparison): DiffRow | [] {
  if (expected && actual) {
    if (!same) return markedRow(expected, actual, comparison);
    return { kind: "same", expected: showContext(expected), actual: showContext(actual) };
  }
  if (expected) return { kind: "missing", expected: showLine(expected) };
  return actual ? { kind: "extra", actual: showLine(actual) } : [];
}

function showContext(line: Line): DiffLine {
  const { number, text } = showLine(line);
  return { number, text };
}
