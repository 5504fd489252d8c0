import type { Person, Team, Teams } from "../model/course.ts";
import { getOrMake } from "../support/collections.ts";
import { formatPlace, UsageError } from "../support/errors.ts";
import { count, firstFew } from "../support/text.ts";
import { readPeopleSheet } from "./people-sheet.ts";
import { notOnRoster } from "./roster.ts";

const noticesShown = 5;

export const noTeams: Teams = { byKey: new Map(), byMember: new Map() };

/** A CSV file with the columns id and team. A row that names no student is ignored, with a notice. */
export function readTeams(
  file: string,
  people: ReadonlyMap<string, Person>,
  notices: string[],
): Teams {
  const { header, rows } = readPeopleSheet(file, "id,team");
  const column = ["team", "group"].find((title) => header.titles.includes(title));
  if (!column) {
    throw new UsageError('there is no column "team"', {
      place: header.place,
      hint: "Start the file with the line: id,team",
    });
  }
  const byKey = new Map<string, Team & { members: Person[] }>();
  const byMember = new Map<string, Team>();
  const strays: typeof rows = [];
  for (const row of rows) {
    const name = row.cell(column)?.replace(/\s+/g, " ");
    if (!name || /^(-+|n\/a|none)$/i.test(name)) continue;
    const key = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?<=.)\.$/, "");
    const team = getOrMake(byKey, key, () => ({ name, key, members: [] }));
    const person = people.get(row.id);
    if (person?.role === "student") {
      team.members.push(person);
      byMember.set(person.id, team);
    } else strays.push(row);
  }
  if (byKey.size === 0) notices.push(`${file}: there is no team, so everyone works alone.`);
  // A guess at the id compares it with the whole roster, so only the rows that are shown get one.
  const lines = strays.map(({ place, id }, at) =>
    at > noticesShown || people.has(id)
      ? `${formatPlace(place)}: "${id}" is no student, so this row is ignored.`
      : notOnRoster(place, id, "row", people),
  );
  notices.push(
    ...firstFew(lines, noticesShown, (rest) => `${file}: ${count(rest, "more row")} ignored.`),
  );
  return { byKey, byMember };
}
