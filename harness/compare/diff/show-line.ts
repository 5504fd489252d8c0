import type { DiffLine, DiffRow } from "../../model/finding.ts";
import { escapeCharacter } from "../../support/harmless.ts";
import { strayByteOf } from "../decode.ts";
import { type Line, lineNumberAt, type Span } from "../scan.ts";

export interface MarkedLine extends Line {
  mark?: Span;
}

const maxLength = 120;
const lengthBeforeMark = 40;

/** One line, clipped around its mark, with all that is invisible spelt out. */
export function showLine({ number, text, mark }: MarkedLine): DiffLine {
  const marksLineEnd = mark !== undefined && mark[1] === text.length && mark[0] < mark[1];
  const body = marksLineEnd ? text : text.replace(/\n$/, "");
  const [markStart, markEnd] = mark ?? [0, 0];
  const fitsFromStart = body.length <= maxLength || markStart < maxLength - lengthBeforeMark;
  const from = fitsFromStart ? 0 : characterStart(body, markStart - lengthBeforeMark);
  const to = characterStart(body, Math.min(body.length, from + maxLength));
  const trailing = trailingBlanksStart(body);
  const part = (start: number, end: number): string => {
    const split = Math.min(Math.max(trailing, start), end);
    return visible(body.slice(start, split)) + visible(body.slice(split, end)).replaceAll(" ", "·");
  };
  const [start, end] = [Math.min(Math.max(markStart, from), to), Math.min(markEnd, to)];
  const before = (from > 0 ? "…" : "") + part(from, start);
  const marked = part(start, end);
  const shown = before + marked + part(end, to) + (to < body.length ? "…" : "");
  return {
    number,
    text: shown,
    ...(mark ? { mark: [before.length, before.length + marked.length] } : {}),
    ...(text === "\n" ? { note: "empty line" } : {}),
  };
}

export function changedRow(expected: MarkedLine, actual: MarkedLine): DiffRow {
  const row = { kind: "changed" as const, expected: showLine(expected), actual: showLine(actual) };
  if (row.expected.text === row.actual.text && expected.text !== actual.text) {
    // A backslash and a "t" look just like the tab that they were meant to be.
    const literal = expected.text[expected.mark?.[0] ?? 0] === "\\" ? row.expected : row.actual;
    if (literal.text[literal.mark?.[0] ?? 0] === "\\") literal.note = "a real backslash";
  }
  return row;
}

/** The line on which `span` starts, with as much of the span marked as lies on it. */
export function lineAround(text: string, [start, end]: Span): MarkedLine {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const newline = text.indexOf("\n", start);
  const lineEnd = newline === -1 ? text.length : newline;
  return {
    number: lineNumberAt(text, start),
    text: text.slice(lineStart, lineEnd),
    mark: [start - lineStart, Math.min(end, lineEnd) - lineStart],
  };
}

/** A short piece of output, fit to stand in a sentence. */
export function showInline(text: string): string {
  return text.length > 40 ? `${visible(text.slice(0, characterStart(text, 40)))}…` : visible(text);
}

/** `offset`, or one less where it would split a surrogate pair. */
export function characterStart(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

const invisible = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

function visible(text: string): string {
  return text.replace(invisible, (character) => {
    const byte = strayByteOf(character);
    return byte ? `\\x${byte.toString(16).toUpperCase()}` : escapeCharacter(character);
  });
}

function trailingBlanksStart(text: string): number {
  let at = text.length;
  while (at > 0 && " \t\r\n".includes(text.charAt(at - 1))) at--;
  return at;
}
