// Short quotations of output, for the one line that a student reads first.
import { characterStart, showInline } from "../diff/show-line.ts";
import type { Span } from "../scan.ts";

const longestWholeLine = 40;
const [reachBack, reachOn] = [12, 24];

export function withoutNewline(line: string): string {
  return line.endsWith("\n") ? line.slice(0, -1) : line;
}

export function quote(text: string): string {
  return `"${showInline(text)}"`;
}

export function quoteLine(line: string): string {
  return withoutNewline(line) === "" ? "an empty line" : quote(withoutNewline(line));
}

/** The first line of a text, and a sign of any further ones. */
export function quoteStart(text: string): string {
  const end = text.indexOf("\n") + 1 || text.length;
  return quoteLine(text.slice(0, end)) + (end < text.length ? " and more" : "");
}

/** What a text that is empty should be. */
export function describeDue(text: string): string {
  const [first, ...rest] = withoutNewline(text).split("\n", 2);
  return `should ${rest.length > 0 ? "start with" : "be"} ${quoteLine(first ?? "")}`;
}

export function quoteCell(line: string, at: number): string {
  const cell = String.fromCodePoint(line.codePointAt(at) ?? 32);
  return cell === " " ? "a space" : quote(cell);
}

/** Two lines without their newlines: each whole if it is short, and else around the difference. */
export function quoteDifference(
  expected: string,
  actual: string,
  spans: { expected: Span; actual: Span },
): { expected: string; actual: string; isWhole: boolean } {
  const isWhole = Math.max(expected.length, actual.length) <= longestWholeLine;
  const part = (line: string, [start]: Span): string => {
    if (line.length <= longestWholeLine) return quoteLine(line);
    const from = characterStart(line, Math.max(0, start - reachBack));
    const to = characterStart(line, Math.min(line.length, start + reachOn));
    return quote((from > 0 ? "…" : "") + line.slice(from, to) + (to < line.length ? "…" : ""));
  };
  return { expected: part(expected, spans.expected), actual: part(actual, spans.actual), isWhole };
}
