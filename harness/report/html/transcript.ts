import { html } from "hono/html";
import type { TranscriptLine } from "../../model/finding.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { endNote, endOfInput } from "../transcript.ts";
import type { Markup } from "./page.ts";

export function transcriptMarkup(lines: readonly TranscriptLine[]): Markup {
  const rows = lines.map((line) => {
    if (line.kind === "fold") return html`<i>⋮ ${harmlessLine(line.note)}</i>\n`;
    if (line.kind === "end") return html`<i>${harmlessLine(endNote(line.note))}</i>`;
    const typed = line.eof ? endOfInput : line.typed === "" ? "Enter" : line.typed;
    return html`${harmless(line.shown)}${typed && html`<kbd>${harmlessLine(typed)}</kbd>`}\n`;
  });
  return html`<div class="label">Terminal (what was typed is in a box)</div><pre class="transcript">\n${rows}</pre>`;
}
