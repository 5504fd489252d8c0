import type { ScoreFit } from "../../model/class.ts";
import { UsageError } from "../../support/errors.ts";
import { numberIn } from "./numbers.ts";
import type { Table } from "./table.ts";

/** What the sheet says that a column is out of. */
export function maximumOf({ origin, header, rows }: Table, column: number): number | undefined {
  if (origin.kind === "Canvas") return numberIn(origin.pointsPossible?.cells[column]);
  const stated = origin.kind === "Moodle" ? origin.maximum : undefined;
  if (stated !== undefined) return rows.flatMap(({ cells }) => numberIn(cells[stated]) ?? [])[0];
  return numberIn(/(?:Total Pts: |MaxPoints:)([\d.,]+)/.exec(header.cells[column] ?? "")?.[1]);
}

/** Turns a score into what the sheet's cell takes. */
interface Fitter {
  scale(score: number, maxScore: number): number;
  cap: number;
}

export function fitterFor(table: Table, column: number, fit: ScoreFit | undefined): Fitter {
  if (!fit) return { scale: (score) => score, cap: Infinity };
  const maximum = maximumOf(table, column);
  if (!maximum) {
    throw new UsageError(`the sheet gives no maximum for "${table.header.cells[column] ?? ""}"`, {
      place: { file: table.file, line: table.header.line },
      hint: "Leave out --fit-scores, or set the maximum in the LMS and export the sheet again.",
    });
  }
  return {
    scale: (score, maxScore) =>
      fit === "scale" && maxScore > 0
        ? Math.round((100 * score * maximum) / maxScore) / 100
        : score,
    // Only Moodle refuses what a bonus adds.
    cap: fit === "cap" || table.origin.kind === "Moodle" ? maximum : Infinity,
  };
}
