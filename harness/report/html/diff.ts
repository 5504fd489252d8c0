import { html } from "hono/html";
import type { Diff, DiffLine, DiffRow } from "../../model/finding.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { markedParts } from "../marked-parts.ts";
import type { Markup } from "./page.ts";

/**
 * Wrapping scrambles a drawing. So where lines of more than `length` do not fit side by side, they
 * are stacked, and scroll. On a laptop, a lone long line is no drawing, and is easier to read whole.
 */
export const diffWidths = [
  { name: "wide", length: 15, rows: 1, stackedOn: "(max-width: 40rem)" },
  { name: "wider", length: 24, rows: 1, stackedOn: "(max-width: 62rem)" },
  { name: "widest", length: 46, rows: 2, stackedOn: "all" },
];

export function diffTable({ subject, rows }: Diff, whose = "Yours"): Markup {
  const rowsOver = (length: number): number =>
    rows.filter((row) =>
      sidesOf(row).some((line) => line && line.text.length + (line.note?.length ?? 0) > length),
    ).length;
  const classes = diffWidths
    .filter((width) => rowsOver(width.length) >= width.rows)
    .map(({ name }) => ` ${name}`);
  return html`<div class="label">${harmlessLine(subject).replace(/^standard/, "Standard")}</div>
<div class="diff${classes}"${classes.length > 0 && html` tabindex="0"`}><table>
<thead><tr><th colspan="2">Expected</th><th colspan="2">${whose}</th></tr></thead>
<tbody>${rows.map(tableRow)}</tbody></table></div>`;
}

function tableRow(row: DiffRow): Markup {
  if (row.kind === "fold") {
    return html`<tr class="fold"><td colspan="4">⋮ ${harmlessLine(row.note)}</td></tr>`;
  }
  const [expected, actual] = sidesOf(row);
  const [left, right] = row.kind === "same" ? ["", ""] : ["want", "got"];
  return html`<tr class="${row.kind}">${cells(expected, left)}${cells(actual, right)}</tr>\n`;
}

function sidesOf(row: DiffRow): (DiffLine | undefined)[] {
  return ["expected" in row ? row.expected : undefined, "actual" in row ? row.actual : undefined];
}

function cells(line: DiffLine | undefined, tone: string): Markup {
  if (!line) return html`<td class="at none"></td><td class="text none"></td>`;
  const { before, marked, after } = markedParts(line);
  const text = html`${before}${line.mark && html`<mark>${marked}</mark>`}${after}`;
  const note = line.note && html` <i>${harmlessLine(line.note)}</i>`;
  return html`<td class="at ${tone}">${line.number}</td><td class="text ${tone}">${text}${note}</td>`;
}
