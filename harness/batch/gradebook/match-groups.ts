import type { Student } from "../../model/class.ts";
import { folded } from "./headings.ts";
import { type Pairing, pair } from "./pair.ts";
import type { Table } from "./table.ts";

/**
 * Group work, where each "student" of the class is a group: every row that names one is a member's.
 * Moodle's heading is in the course's language, so there the column is known by what it holds.
 */
export function matchGroups(
  { header, rows, origin }: Table,
  groups: readonly Student[],
  columns: readonly number[],
): (Pairing & { column: number })[] {
  return columns
    .filter(
      (column) =>
        origin.kind === "Moodle" ||
        /^(group|team)(name)?$/.test(folded(header.cells[column] ?? "")),
    )
    .map((column) => ({
      column,
      ...pair(groups, rows, {
        // A bare number is likelier to be a student's id than a group's name.
        ofStudent: ({ id, name }) => (name === id && /^\d+$/.test(id) ? [] : [keyOf(name)]),
        ofRow: ({ cells }) => [keyOf(cells[column] ?? "")],
        areOnePerson: (members) => new Set(members.map(({ cells }) => cells[column])).size === 1,
      }),
    }));
}

// Without what Moodle or Windows change in a folder's name. "Team A" is not "Team Ä".
function keyOf(name: string): string {
  return name.normalize().replace(/&?amp;|[\s_&<>"`|':\\/*?]/g, "");
}
