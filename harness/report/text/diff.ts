import type { Diff, DiffLine, DiffRow } from "../../model/finding.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { markedParts } from "../marked-parts.ts";
import { clipped, clippedAtStart, widthOf } from "./columns.ts";
import type { Style } from "./style.ts";

type Side = "expected" | "yours" | "";

interface Entry {
  side: Side;
  line: DiffLine;
  /** Whether carets go under its mark. */
  pointed: boolean;
}

interface Layout {
  digits: number;
  /** As wide as a label and a line number. */
  gutter: string;
  /** The columns left for a line's text, and whether any line needs more. */
  room: number;
  overflows: boolean;
}

const labelWidth = "expected".length;

/** Each line is labelled in words, so that nothing rests on colour or on knowing + and -. */
export function diffLines({ subject, rows }: Diff, style: Style): string[] {
  const entries = entriesOf(rows);
  const shown = entries.flatMap((entry) => (typeof entry === "string" ? [] : entry.line));
  const digits = String(Math.max(0, ...shown.map(({ number }) => number))).length;
  const gutter = " ".repeat(labelWidth + digits + 3);
  const room = style.width - gutter.length - 3;
  const overflows = shown.some(({ text }) => widthOf(text) > room);
  const lines = entries.flatMap((entry) =>
    typeof entry === "string"
      ? style.paint.dim(`${gutter} ⋮ ${harmlessLine(entry)}`)
      : entryLines(entry, { digits, gutter, room, overflows }, style),
  );
  const title = harmlessLine(subject).replace(/^standard/, "Standard");
  return [style.paint.bold(`${title}:`), ...lines];
}

// A run of wrong lines is shown as two blocks, which keeps a picture in one piece.
function entriesOf(rows: readonly DiffRow[]): (Entry | string)[] {
  const entries: (Entry | string)[] = [];
  let yours: Entry[] = [];
  for (const row of rows) {
    if (row.kind === "same" || row.kind === "fold") {
      const entry: Entry | string =
        row.kind === "fold" ? row.note : { side: "", line: row.actual, pointed: false };
      entries.push(...yours, entry);
      yours = [];
      continue;
    }
    if (row.kind !== "extra") {
      entries.push({ side: "expected", line: row.expected, pointed: row.kind === "missing" });
    }
    if (row.kind !== "missing") {
      yours.push({ side: "yours", line: row.actual, pointed: yours.length === 0 });
    }
  }
  return [...entries, ...yours];
}

function entryLines(entry: Entry, layout: Layout, { paint }: Style): string[] {
  const { side, line, pointed } = entry;
  const { digits, gutter, room, overflows } = layout;
  const parts = markedParts(line);
  // The same cut for both lines of a pair, so that they stay one above the other.
  const isMarkFarOut = overflows && widthOf(parts.before) > room - 12;
  const before = isMarkFarOut ? clippedAtStart(parts.before, room >> 1) : parts.before;
  const rest = clipped(parts.marked + parts.after, room - widthOf(before));
  const marked = rest.slice(0, parts.marked.length);
  const colour = { expected: paint.green, yours: paint.red, "": paint.dim }[side];
  const label = `  ${side.padEnd(labelWidth)} ${String(line.number).padStart(digits)}`;
  const text = colour(before + paint.inverse(marked) + rest.slice(marked.length));
  const note = line.note
    ? paint.dim(`${before + rest ? "  " : ""}(${harmlessLine(line.note)})`)
    : "";
  const lines = [`${colour(label)} ${paint.dim("│")} ${text}${note}`];
  if (pointed && line.mark) {
    const carets = "^".repeat(Math.max(1, widthOf(marked)));
    lines.push(`${gutter} ${paint.dim("│")} ${" ".repeat(widthOf(before))}${colour.bold(carets)}`);
  }
  return lines;
}
