import { shownText } from "../../compare/terminal/shown-text.ts";
import { lineOf } from "../../model/dialogue.ts";
import type { Ending, Reply } from "../../model/execution.ts";
import type { TranscriptLine } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import { count, escapeInvalidBytes } from "../../support/text.ts";
import type { PlayedTurn } from "./turns.ts";

const [firstTurns, lastTurns] = [3, 12];
const [firstLines, lastLines] = [4, 4];
const longestLine = 200;
const mostBytesRead = 32 * KB;
// The finding says what it found. The report itself can name the instructor's secret sources.
const sanitizerReport =
  /(?:=+\n)?==\d+==(?:ERROR|WARNING|\w+Sanitizer)|\w+Sanitizer:DEADLYSIGNAL|[\w./-]{1,200}:\d+:\d+: runtime error: /;

/** The turns as the student would have seen them, of bounded size. */
export function transcriptOf(turns: readonly PlayedTurn[], ending: Ending): TranscriptLine[] {
  const linesAt = (from: number, to: number): TranscriptLine[] =>
    turns.slice(from, to).flatMap((turn, at) => turnLines(turn, turns[from + at + 1]?.typed));
  const leftOut = turns.length - firstTurns - lastTurns;
  const lines: TranscriptLine[] =
    leftOut > 1
      ? [
          ...linesAt(0, firstTurns),
          { kind: "fold", note: `${count(leftOut, "turn")} left out` },
          ...linesAt(turns.length - lastTurns, turns.length),
        ]
      : linesAt(0, turns.length);
  return [
    ...lines,
    { kind: "end", note: turns.at(-1)?.waits ? "waits for input" : noteOf(ending) },
  ];
}

function noteOf(ending: Ending): string {
  if (ending.kind === "limit") return "stopped";
  if (ending.kind === "signalled") return "crashed";
  return ending.kind === "exited" && ending.code !== 0
    ? `ended with exit code ${ending.code}`
    : "ended";
}

/** What the turn showed, with the `reply` to it after its prompt. */
function turnLines({ printed }: PlayedTurn, reply: Reply | undefined): TranscriptLine[] {
  const rows = rowsOf(printed);
  const prompt = rows.pop() ?? "";
  const lines = rows.map((text): TranscriptLine => ({ kind: "line", shown: clip(text) }));
  const leftOut = lines.length - firstLines - lastLines;
  if (leftOut > 1) {
    const note = `${printed.length > 2 * mostBytesRead ? "many lines" : count(leftOut, "line")} left out`;
    lines.splice(firstLines, leftOut, { kind: "fold", note });
  }
  const shown = clip(prompt);
  if (reply === "eof") return [...lines, { kind: "line", shown, eof: true }];
  if (!reply) return prompt === "" ? lines : [...lines, { kind: "line", shown }];
  const typed = escapeInvalidBytes(lineOf(reply).subarray(0, 4 * KB)).split("\n");
  const typedLines = typed.slice(0, firstLines + lastLines).map(
    (text, at): TranscriptLine => ({
      kind: "line",
      shown: at === 0 ? shown : "",
      typed: clip(text),
    }),
  );
  const more: TranscriptLine = { kind: "fold", note: "more lines were typed" };
  return [...lines, ...typedLines, ...(typed.length > typedLines.length ? [more] : [])];
}

function rowsOf(printed: Buffer): string[] {
  const ends =
    printed.length > 2 * mostBytesRead
      ? Buffer.concat([printed.subarray(0, mostBytesRead), printed.subarray(-mostBytesRead)])
      : printed;
  const text = escapeInvalidBytes(shownText(ends));
  const reportAt = /Sanitizer|runtime error: /.test(text) ? text.search(sanitizerReport) : -1;
  return (reportAt === -1 ? text : text.slice(0, reportAt).replace(/(?<=\n|^)\n$/, "")).split("\n");
}

function clip(text: string): string {
  return text.length > longestLine
    ? `${text.slice(0, longestLine).replace(/\p{Cs}$/u, "")}…`
    : text;
}
