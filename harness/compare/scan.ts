// Outputs run to megabytes, so they are walked lazily, and never by a pattern that can backtrack.
import type { TextComparison } from "../model/assignment.ts";

export interface Line {
  number: number;
  /** With its "\n", if it has one. */
  text: string;
}

export type Span = [start: number, end: number];

export function* linesOf(text: string): Generator<Line, undefined> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    yield { number, text: text.slice(start, end) };
    start = end;
  }
}

export function countLines(text: string): number {
  return text === "" ? 0 : lineNumberAt(text, text.length - 1);
}

export function lineNumberAt(text: string, offset: number): number {
  let number = 1;
  for (let at = 0; at < offset; at++) if (text.charCodeAt(at) === 10) number++;
  return number;
}

/** The first run of non-blank characters from `from` on. It is empty at the end of the text. */
export function tokenAfter(text: string, from: number): Span {
  const start = skipBlanks(text, from);
  let end = start;
  while (end < text.length && !isBlank(text.charCodeAt(end))) end++;
  return [start, end];
}

export function skipBlanks(text: string, from: number): number {
  let at = from;
  while (at < text.length && isBlank(text.charCodeAt(at))) at++;
  return at;
}

/** Unlike `trimEnd`, this leaves no-break spaces and byte order marks, which are real output. */
export function trimBlanks(text: string): string {
  let end = text.length;
  while (end > 0 && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Upper case, because the lower case of a Greek sigma depends on the letters around it. */
export function foldCase(text: string, { ignoreCase }: TextComparison): string {
  return ignoreCase ? text.toUpperCase() : text;
}

function isBlank(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}
