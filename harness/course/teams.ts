import type { Person, Team, Teams } from "../model/course.ts";
import { getOrMake } from "../support/collections.ts";
import { formatPlace, type Place, UsageError } from "../support/errors.ts";
import { count, firstFew } from "../support/text.ts";
import { readPeopleSheet } from "./people-sheet.ts";
import { notOnRoster } from "./roster.ts";

const noticesShown = 5;

export const noTeams: Teams = { byKey: new Map(), byMember: new Map() };

export interface TeamRow {
  place: Place;
  id: string;
  name: string;
}

/** A CSV file with the columns id and team. It leaves out the rows that name no team. */
export function readTeamRows(file: string): TeamRow[] {
  const { header, rows } = readPeopleSheet(file, "id,team");
  const column = ["team", "group"].find((title) => header.titles.includes(title));
  if (!column) {
    throw new UsageError('there is no column "team"', {
      place: header.place,
      hint: "Start the file with the line: id,team",
    });
  }
  return rows.flatMap(({ place, id, cell }) => {
    const name = cell(column)?.replace(/\s+/g, " ");
    return !name || /^(-+|n\/a|none)$/i.test(name) ? [] : { place, id, name };
  });
}

/** A row that names no student is ignored, with a notice. */
export function teamsOf(
  file: string,
  rows: readonly TeamRow[],
  people: ReadonlyMap<string, Person>,
  notices: string[],
): Teams {
  const byKey = new Map<string, Team & { members: Person[] }>();
  const byMember = new Map<string, Team>();
  const strays: TeamRow[] = [];
  for (const row of rows) {
    const { name } = row;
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
