import type { Person } from "../model/course.ts";
import { formatPlace, type Place, UsageError } from "../support/errors.ts";
import { readPeopleSheet } from "./people-sheet.ts";

/** A CSV file with the columns id, name and role, in any order. Only `id` is needed. */
export function readRoster(file: string): Map<string, Person> {
  const people = new Map<string, Person>();
  for (const { place, id, cell } of readPeopleSheet(file, "id,name,role").rows) {
    const written = cell("role") || "student";
    const role = (["student", "staff"] as const).find((each) => each === written.toLowerCase());
    if (!role)
      throw new UsageError(`"${written}" is no role`, { place, hint: "Write student or staff." });
    people.set(id, { id, name: cell("name") || id, role });
  }
  return people;
}

/** A notice, and never an error: that would keep the old roster in force, with whoever was removed. */
export function notOnRoster(
  place: Place,
  id: string,
  what: string,
  people: ReadonlyMap<string, Person>,
): string {
  // Only another spelling of the same id: "s5" is no typo of "s1" when s5 has left.
  const plain = (text: string): string => text.toLowerCase().replace(/^0+/, "");
  const guess = [...people.keys()].find((each) => plain(each) === plain(id));
  return `${formatPlace(place)}: "${id}" is not on the roster, so this ${what} is ignored.${guess ? ` Did you mean "${guess}"?` : ""}`;
}
