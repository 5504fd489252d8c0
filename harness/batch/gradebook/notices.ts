import type { Student } from "../../model/class.ts";
import { firstFew, listOf, withCommas } from "../../model/text.ts";
import { showName } from "../../submission/entry-path.ts";
import type { Matching } from "./match-students.ts";
import { numberIn } from "./numbers.ts";
import type { Table } from "./table.ts";

/** What became of a cell, where that is more than an empty one filled in. */
export interface Change {
  kind: keyof typeof changeWording;
  student: Student;
  old: string;
}

const changeWording = {
  excused: "Excused in the sheet, and left so",
  formula: "The cell holds a formula, which was left as it is",
  empty: "Could not be graded, so the cell stays empty",
  stale: "Could not be graded, so the cell keeps the value that it came with",
  replaced: "The cell held another value, which was replaced",
};

const studentsNamed = 10;

export function changeNotices(changes: readonly Change[]): string[] {
  return Object.entries(changeWording).flatMap(([kind, wording]) =>
    about(
      wording,
      changes
        .filter((change) => change.kind === kind)
        .map(({ student, old }) => (old ? `${student.id} (${old})` : student.id)),
    ),
  );
}

export function matchNotices({ pairs, doubts, byName }: Matching): string[] {
  const seen = new Set<Student>();
  const repeated = [...pairs.values()].filter((student) => seen.has(student) || !seen.add(student));
  const doubted = [...doubts].map(
    ([{ id }, rows]) => `${id} (line ${rows.map(({ line }) => line).join(" or ")})`,
  );
  return [
    ...(pairs.size + doubts.size === 0
      ? ["No student was found in the sheet, so nothing was filled in. Is it this class's sheet?"]
      : []),
    ...about(
      "Found by name alone, so check these rows",
      byName.map(({ name }) => name),
    ),
    ...about(
      "Listed more than once, and treated alike in each row",
      [...new Set(repeated)].map(({ id }) => id),
    ),
    ...about("Not filled in, because it is not clear whose row is whose", doubted),
  ];
}

export function scaleNotices(
  { origin, header, rows }: Table,
  column: number,
  maxScore: number | undefined,
): string[] {
  let stated = /(?:Total Pts: |MaxPoints:)([\d.,]+)/.exec(header.cells[column] ?? "")?.[1];
  if (origin.kind === "Canvas") stated = origin.pointsPossible?.cells[column];
  if (origin.kind === "Moodle" && origin.maximum !== undefined)
    stated = rows[0]?.cells[origin.maximum];
  const maximum = numberIn(stated);
  if (maximum === undefined || maxScore === undefined || Math.abs(maximum - maxScore) < 0.005)
    return [];
  const term = { Canvas: "Points Possible", Moodle: "Maximum Grade", other: "maximum" }[
    origin.kind
  ];
  return [
    `The sheet's ${term} is ${maximum}, but the assignment is out of ${maxScore}. The scores were not rescaled.`,
  ];
}

function about(wording: string, who: readonly string[]): string[] {
  const shown = firstFew(who.map(showName), studentsNamed, (rest) => `${withCommas(rest)} more`);
  return who.length > 0 ? [`${wording}: ${listOf(shown)}.`] : [];
}
