import type { ScoreFit, Student } from "../../model/class.ts";
import { idNotices, isShortenedId } from "../../model/ids.ts";
import { showName } from "../../submission/entry-path.ts";
import { firstFew, listOf, withCommas } from "../../support/text.ts";
import type { Matching } from "./match-students.ts";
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
  pending: "Still being graded, so the cell stays as it came",
  empty: "Could not be graded, so the cell stays empty",
  stale: "Could not be graded, so the cell keeps the value that it came with",
  unmarked: "Not marked yet, so the cell stays as it came",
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

export function matchNotices(matching: Matching): string[] {
  const { pairs, doubts, byName, misnamed, groupColumn, sheetIds, labelOf } = matching;
  const misnamedIf = (isFilled: boolean): string[] =>
    [...misnamed]
      .filter(([student, row]) => (pairs.get(row) === student) === isFilled)
      .map(([{ name }, row]) => `${name} → ${labelOf(row)}`);
  const seen = new Set<Student>();
  const repeated = [...pairs.values()].filter((student) => seen.has(student) || !seen.add(student));
  const doubted = [...doubts].map(
    ([{ id }, rows]) => `${id} (line ${rows.map(({ line }) => line).join(" or ")})`,
  );
  return [
    ...(pairs.size + doubts.size === 0
      ? ["No student was found in the sheet, so nothing was filled in. Is it this class's sheet?"]
      : []),
    ...idNotices(sheetIds.filter(isShortenedId)),
    ...(groupColumn === undefined
      ? []
      : [
          `This is group work: each member has their group's score, by the column "${groupColumn}".`,
        ]),
    ...about("Not filled in, because the row with that id has another name", misnamedIf(false)),
    ...about(
      "Filled in by id, but the name differs. If it is a group's, fill in the other members",
      misnamedIf(true),
    ),
    ...about(
      "Found by name alone, so check these rows",
      byName.map(({ name }) => name),
    ),
    ...about(
      "Listed more than once, and treated alike in each row",
      [...new Set(groupColumn === undefined ? repeated : [])].map(({ id }) => id),
    ),
    ...about("Not filled in, because it is not clear whose row is whose", doubted),
  ];
}

/** `above` are the students whose score, before any cap, is more than the sheet's maximum. */
export function maximumNotices(
  { origin }: Table,
  { maximum, maxScore, fit }: { maximum?: number; maxScore?: number; fit?: ScoreFit },
  above: readonly string[],
): string[] {
  if (maximum === undefined || maxScore === undefined) return [];
  const term = { Canvas: "Points Possible", Moodle: "Maximum Grade", other: "maximum" }[
    origin.kind
  ];
  const outcome =
    fit === "scale"
      ? `The scores were scaled to ${maximum}.`
      : `The scores were not rescaled.${fit ? "" : " To do that, add --fit-scores scale."}`;
  const isMoodle = origin.kind === "Moodle";
  return [
    ...(Math.abs(maximum - maxScore) < 0.005
      ? []
      : [
          `The sheet's ${term} is ${maximum}, but the assignment is out of ${maxScore}. ${outcome}`,
        ]),
    ...(fit === "cap" || (fit && isMoodle) ? about(`Lowered to the ${term}`, above) : []),
    ...(!fit && isMoodle
      ? about(
          `Moodle will drop each row that is above the ${term} of ${maximum}, and will not say so. Add --fit-scores scale or --fit-scores cap. Above it`,
          above,
        )
      : []),
  ];
}

function about(wording: string, who: readonly string[]): string[] {
  const shown = firstFew(who.map(showName), studentsNamed, (rest) => `${withCommas(rest)} more`);
  return who.length > 0 ? [`${wording}: ${listOf(shown)}.`] : [];
}
