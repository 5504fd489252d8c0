import { isShortenedId, shortenedIdHint } from "../model/ids.ts";
import { readSheet } from "../sheet/read-sheet.ts";
import { type Place, UsageError } from "../support/errors.ts";

export interface PeopleSheet {
  /** The titles are in lower case. */
  header: { place: Place; titles: string[] };
  rows: { place: Place; id: string; cell(title: string): string | undefined }[];
}

/** A CSV file with a column `id`, and one row for each person. `example` is a header for errors. */
export function readPeopleSheet(file: string, example: string): PeopleSheet {
  const { rows } = readSheet(file);
  const headerAt = rows.findIndex(({ cells }) => cells.some((cell) => cell.toLowerCase() === "id"));
  const header = rows[headerAt];
  const refusal = (line: number, cause: string, hint: string): UsageError =>
    new UsageError(cause, { place: { file, line }, hint });
  if (!header)
    throw refusal(1, 'there is no column "id"', `Start the file with the line: ${example}`);
  const titles = header.cells.map((cell) => cell.toLowerCase());
  const seen = new Set<string>();
  const people = rows.slice(headerAt + 1).map(({ line, cells }) => {
    const cell = (title: string): string | undefined => cells[titles.indexOf(title)];
    const id = cell("id");
    if (cells.slice(titles.length).some(Boolean)) {
      throw refusal(
        line,
        "this row has more cells than the header",
        'Put a name with a comma in quotes: "Doe, J".',
      );
    }
    if (id?.startsWith("```"))
      throw refusal(line, "this row is a Markdown fence", "Remove the lines that start with ```.");
    if (!id) throw refusal(line, "this row has no id", "Give it one, or remove the row.");
    if (seen.has(id))
      throw refusal(
        line,
        `the id "${id}" is given twice`,
        isShortenedId(id)
          ? `A spreadsheet has shortened it. ${shortenedIdHint}`
          : "Keep one of the rows.",
      );
    seen.add(id);
    return { place: { file, line }, id, cell };
  });
  return { header: { place: { file, line: header.line }, titles }, rows: people };
}
