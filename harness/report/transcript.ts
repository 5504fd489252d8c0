// What every format says of a transcript.
import type { TranscriptLine } from "../model/finding.ts";
import { count } from "../support/text.ts";
import { clipped } from "./text/columns.ts";

const [firstLines, lastLines] = [3, 10];
const longestList = 300;

export const endOfInput = "Ctrl-D";

export function endNote(note: string): string {
  return `(your program ${note === "stopped" ? "was stopped" : note})`;
}

/** Few enough lines to leave room on the screen for the rest of a failure. */
export function shortened(lines: readonly TranscriptLine[]): readonly TranscriptLine[] {
  const hidden = lines.slice(firstLines, -lastLines);
  if (hidden.length <= 1) return lines;
  const isExact = hidden.every(({ kind }) => kind === "line");
  const note = `${isExact ? count(hidden.length, "line") : "more lines"} left out`;
  return [...lines.slice(0, firstLines), { kind: "fold", note }, ...lines.slice(-lastLines)];
}

export function showsAllTyped(lines: readonly TranscriptLine[]): boolean {
  const short = shortened(lines);
  const typed = (some: readonly TranscriptLine[]): number =>
    some.filter((line) => line.kind === "line" && line.typed !== undefined).length;
  const foldsTurns = lines.some((line) => line.kind === "fold" && /turns|typed/.test(line.note));
  return !foldsTurns && typed(short) === typed(lines);
}

/** The lines of a dialogue's input, side by side. */
export function typedList(stdin = ""): string {
  const list = stdin.replace(/(.*)\n/g, "‹$1› ").trimEnd();
  return clipped(list, longestList);
}
