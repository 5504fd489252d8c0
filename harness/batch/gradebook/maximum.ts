import { numberIn } from "./numbers.ts";
import type { Table } from "./table.ts";

/** What the sheet says that a column is out of. */
export function maximumOf({ origin, header, rows }: Table, column: number): number | undefined {
  if (origin.kind === "Canvas") return numberIn(origin.pointsPossible?.cells[column]);
  const stated = origin.kind === "Moodle" ? origin.maximum : undefined;
  if (stated !== undefined) return rows.flatMap(({ cells }) => numberIn(cells[stated]) ?? [])[0];
  return numberIn(/(?:Total Pts: |MaxPoints:)([\d.,]+)/.exec(header.cells[column] ?? "")?.[1]);
}

/** The score, out of the sheet's maximum. */
export function scaled(score: number, maxScore: number, maximum: number): number {
  return maxScore > 0 ? Math.round((100 * score * maximum) / maxScore) / 100 : score;
}
