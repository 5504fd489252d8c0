import iconv from "iconv-lite";
import type { Row, Sheet } from "./read-sheet.ts";

/** The sheet's bytes with these rows' cells in one column replaced, and nothing else touched. */
export function withColumn(sheet: Sheet, column: number, values: ReadonlyMap<Row, string>): Buffer {
  const { text, separator } = sheet;
  const pieces: string[] = [];
  let copied = 0;
  for (const row of sheet.rows) {
    const value = values.get(row);
    if (value === undefined) continue;
    const { offsets, cells } = row;
    const missing = Math.max(0, column + 1 - cells.length);
    const end = (offsets[Math.min(column + 1, cells.length)] ?? 0) - 1;
    const start = missing > 0 ? end : (offsets[column] ?? 0);
    const followsQuotes =
      missing > 0
        ? offsets.slice(0, -1).every((offset) => text[offset] === '"')
        : text[start] === '"';
    const isQuoted = followsQuotes || value.includes(separator) || /["\r\n]/.test(value);
    const cell = isQuoted ? `"${value.replaceAll('"', '""')}"` : value;
    pieces.push(text.slice(copied, start), separator.repeat(missing), cell);
    copied = end;
  }
  return iconv.encode(pieces.join("") + text.slice(copied), sheet.encoding);
}
