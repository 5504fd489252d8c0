// Finds the small edits that would turn each wrong line into the right one.
import { diffArrays } from "diff";
import { sameText } from "../matches.ts";
import { unmatchedLines } from "../modes/unordered.ts";
import { numbersAgree } from "../numbers.ts";
import { foldCase, type Line, linesOf, trimBlanks } from "../scan.ts";
import type { Texts } from "./explanation.ts";
import { piecesOf } from "./pieces.ts";

export interface WrongLine {
  expected: string;
  actual: Line;
}

/** `got` stands in the wrong line where `wanted` should. The right line has `after` next. */
export interface Edit {
  got: string;
  wanted: string;
  /** Where `got` starts in the wrong line. */
  at: number;
  after: string;
}

const mostEdits = 100;
const longestAligned = 5000;

/** The lines that differ, each with its right one. None where they cannot be paired. */
export function wrongLines(texts: Texts): WrongLine[] {
  const { expected, actual, comparison } = texts;
  const isUnordered = comparison.mode === "unordered";
  const linesIn = (text: string, other: string): Line[] =>
    isUnordered
      ? sortedByNumbers([...unmatchedLines(text, other, comparison)])
      : [...linesOf(comparison.mode === "exact" ? text : trimBlanks(text))];
  const [wanted, got] = [linesIn(expected, actual), linesIn(actual, expected)];
  if (wanted.length !== got.length) return [];
  return got
    .map((line, at) => ({ expected: wanted[at]?.text ?? "", actual: line }))
    .filter((line) => !sameText(line.expected, line.actual.text, comparison));
}

// Lines whose words differ still have the same numbers.
function sortedByNumbers(lines: Line[]): Line[] {
  return lines
    .map((line) => ({ line, key: line.text.replace(/\D+/g, " ").trim() + line.text.toLowerCase() }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ line }) => line);
}

/** Ways to explain a wrong line: as one edit, and then as several smaller ones. */
export function* waysToEdit(line: WrongLine, { comparison }: Texts): Generator<Edit[]> {
  const { mode, tolerance } = comparison;
  const split = (text: string): string[] => piecesOf(mode === "exact" ? text : trimBlanks(text));
  const [wanted, got] = [split(line.expected), split(line.actual.text)];
  const spacesCount = mode !== "tokens" && mode !== "json";
  const isSame = (a = "", b = ""): boolean =>
    foldCase(a, comparison) === foldCase(b, comparison) ||
    (!spacesCount && a.trim() === "" && b.trim() === "") ||
    ((mode === "json" || tolerance !== undefined) && numbersAgree(a, b, tolerance));
  const offsets = [0];
  for (const piece of got) offsets.push((offsets.at(-1) ?? 0) + piece.length);
  const edit = (left: number, leftEnd: number, right: number, rightEnd: number): Edit => ({
    wanted: wanted.slice(left, leftEnd).join(""),
    got: got.slice(right, rightEnd).join(""),
    at: offsets[right] ?? 0,
    after: wanted.slice(leftEnd, leftEnd + 8).join(""),
  });

  const most = Math.min(wanted.length, got.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(wanted[head], got[head])) head++;
  while (head + tail < most && isSame(wanted.at(-1 - tail), got.at(-1 - tail))) tail++;
  yield [edit(head, wanted.length - tail, head, got.length - tail)];

  if (wanted.length === got.length) {
    yield got.flatMap((piece, at) =>
      isSame(wanted[at], piece) ? [] : edit(at, at + 1, at, at + 1),
    );
  }
  if (wanted.length + got.length > longestAligned) return;
  const edits: Edit[] = [];
  let [left, leftEnd, right, rightEnd] = [0, 0, 0, 0];
  const close = (): void => {
    if (left < leftEnd || right < rightEnd) edits.push(edit(left, leftEnd, right, rightEnd));
  };
  const changes = diffArrays(wanted, got, { comparator: isSame, maxEditLength: mostEdits });
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) close();
    if (!added) leftEnd += count;
    if (!removed) rightEnd += count;
    if (!added && !removed) [left, right] = [leftEnd, rightEnd];
  }
  close();
  yield edits;
}

export function edited(text: string, edits: readonly Edit[]): string {
  let end = 0;
  const parts = edits.map(({ got, wanted, at }) => {
    const part = text.slice(end, at) + wanted;
    end = at + got.length;
    return part;
  });
  return parts.join("") + text.slice(end);
}
