import type { TranscriptLine } from "../../model/finding.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { endNote, endOfInput, shortened } from "../transcript.ts";
import { clipped, widthOf } from "./columns.ts";
import type { Style } from "./style.ts";

/** What was typed stands in marks of its own, so that nothing rests on colour. */
export function transcriptLines(
  lines: readonly TranscriptLine[],
  isFull: boolean,
  { paint, width }: Style,
): string[] {
  const room = width - 4;
  const rows = (isFull ? lines : shortened(lines)).map((line) => {
    if (line.kind === "fold") return paint.dim(`⋮ ${harmlessLine(line.note)}`);
    if (line.kind === "end") return paint.dim(`└ ${harmlessLine(endNote(line.note))}`);
    const typed = line.eof ? endOfInput : line.typed;
    // The end of an error is often its point, so its line may run over once.
    const most = /Error|Exception|panic/.test(line.shown) ? 2 * room : room;
    if (typed === undefined) return `${paint.dim("│")} ${clipped(harmless(line.shown), most)}`;
    const marked = `‹${clipped(harmlessLine(typed), room >> 1)}›`;
    const shown = clipped(harmless(line.shown), room - widthOf(marked));
    return `${paint.dim("│")} ${shown}${paint.cyan.bold(marked)}`;
  });
  const hasTyped = lines.some((line) => line.kind === "line" && (line.eof || "typed" in line));
  const legend = hasTyped ? " (what was typed is in ‹ ›)" : "";
  return [paint.bold(`Terminal${legend}:`), ...rows.map((row) => `  ${row}`)];
}
