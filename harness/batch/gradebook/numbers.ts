import type { Row } from "../../sheet/read-sheet.ts";

/** A cell's number, with either decimal mark. */
export function numberIn(cell: string | undefined): number | undefined {
  return cell && /^-?\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(",", ".")) : undefined;
}

/** The mark that this column uses, or else the sheet. "1,234" shows nothing, as it can be either. */
export function decimalMarkOf(rows: readonly Row[], column: number): string {
  const own = rows.map(({ cells }) => cells[column] ?? "");
  for (const cells of [own, rows.flatMap((row) => row.cells)]) {
    const marks = cells.flatMap((cell) => /^-?\d+([.,])(?!\d{3}$)\d+$/.exec(cell)?.[1] ?? []);
    const commas = marks.filter((mark) => mark === ",").length;
    if (marks.length > 0) return commas > marks.length / 2 ? "," : ".";
  }
  return ".";
}

export function formatScore(score: number, decimalMark: string): string {
  return String(Number(score.toFixed(6))).replace(".", decimalMark);
}
