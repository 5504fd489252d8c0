import type { Person } from "../model/course.ts";
import { isShortenedId, shortenedIdHint } from "../model/ids.ts";
import { readSheet } from "../sheet/read-sheet.ts";
import { UsageError } from "../support/errors.ts";

/** A CSV file with the columns id, name and role, in any order. Only `id` is needed. */
export function readRoster(file: string): Map<string, Person> {
  const { rows } = readSheet(file);
  const titles = rows.map(({ cells }) => cells.map((cell) => cell.toLowerCase()));
  const headerAt = titles.findIndex((cells) => cells.includes("id"));
  const header = titles[headerAt];
  const refusal = (line: number, cause: string, hint: string): UsageError =>
    new UsageError(cause, { place: { file, line }, hint });
  if (!header)
    throw refusal(1, 'there is no column "id"', "Start the file with the line: id,name,role");
  const people = new Map<string, Person>();
  for (const { line, cells } of rows.slice(headerAt + 1)) {
    const [id, name, role] = ["id", "name", "role"].map((title) => cells[header.indexOf(title)]);
    if (cells.slice(header.length).some(Boolean)) {
      throw refusal(
        line,
        "this row has more cells than the header",
        'Put a name with a comma in quotes: "Doe, J".',
      );
    }
    if (id?.startsWith("```"))
      throw refusal(line, "this row is a Markdown fence", "Remove the lines that start with ```.");
    if (!id) throw refusal(line, "this row has no id", "Give it one, or remove the row.");
    if (people.has(id))
      throw refusal(
        line,
        `the id "${id}" is given twice`,
        isShortenedId(id)
          ? `A spreadsheet has shortened it. ${shortenedIdHint}`
          : "Keep one of the rows.",
      );
    const knownRole = (["student", "staff"] as const).find(
      (each) => each === (role || "student").toLowerCase(),
    );
    if (!knownRole) throw refusal(line, `"${role}" is no role`, "Write student or staff.");
    people.set(id, { id, name: name || id, role: knownRole });
  }
  return people;
}
