import { UsageError } from "../../support/errors.ts";
import { didYouMean } from "../../support/nearest.ts";
import { folded, isIdHeading, isNameHeading, isScoreHeading, wordsOf } from "./headings.ts";
import { canvasSuffix, type Table } from "./table.ts";

export interface Column {
  /** One past the header's last cell, for a column that is to be added. */
  index: number;
  heading: string;
}

/** The column that takes the scores: the one asked for, the evident one, or a new one. */
export function chooseColumn(table: Table, asked: string | undefined, assignment: string): Column {
  const { header, origin } = table;
  const all = header.cells
    .map((heading, index) => ({ heading, index }))
    .filter(({ heading }) => heading);
  if (asked !== undefined) return askedColumn(table, all, asked);
  const open = all.filter((column) => takesScores(table, column));
  const found =
    origin.kind === "Moodle"
      ? open.filter(({ index }) => index === origin.grade)
      : evidentColumns(table, open, assignment);
  if (found.length === 1 && found[0]) return found[0];
  if (found.length === 0 && origin.kind === "other") {
    // A spreadsheet would run a heading that starts like a formula.
    return { index: header.cells.length, heading: assignment.replace(/^[=+@-]/, "'$&") };
  }
  if (open.length === 0) {
    throw refusal(
      table,
      "the sheet has no column for an assignment",
      `Create the assignment in ${origin.kind}, and export the sheet again.`,
      all,
    );
  }
  throw refusal(
    table,
    `it is not clear which column is for "${assignment}"`,
    "Name one with --column.",
    found.length > 1 ? found : open,
  );
}

function askedColumn(table: Table, all: readonly Column[], asked: string): Column {
  const exact = all.filter(({ heading }) => heading === asked.trim().normalize());
  const [column, ...others] = exact.length > 0 ? exact : columnsNamed(all, asked);
  if (!column) {
    const headings = all.map(({ heading }) => heading);
    const advice = didYouMean(asked, headings) ?? "Name one that is there, or add it to the sheet.";
    throw refusal(table, `there is no column "${asked}"`, advice, all);
  }
  if (others.length > 0) {
    throw refusal(
      table,
      `more than one column is called "${asked}"`,
      "Give the whole heading, or rename one.",
      [column, ...others],
    );
  }
  if (isIdHeading(column.heading) || isNameHeading(column.heading)) {
    throw refusal(
      table,
      `the column "${column.heading}" says who the students are`,
      "Name the one for the scores.",
      all,
    );
  }
  return column;
}

function evidentColumns(
  { origin }: Table,
  open: readonly Column[],
  assignment: string,
): readonly Column[] {
  const words = ` ${wordsOf(assignment).join(" ")} `;
  const mentions = open.filter(({ heading }) =>
    ` ${wordsOf(titleOf(heading)).join(" ")} `.includes(words),
  );
  const choices =
    origin.kind === "Canvas"
      ? [mentions, open]
      : // Elsewhere, "maze comments" is as likely as "maze score".
        [
          mentions.filter(({ heading }) => wordsOf(heading).some(isScoreHeading)),
          open.filter(({ heading }) => isScoreHeading(titleOf(heading))),
        ];
  return [columnsNamed(open, assignment), ...choices].find((columns) => columns.length > 0) ?? [];
}

function takesScores({ origin }: Table, { heading }: Column): boolean {
  return origin.kind === "Canvas"
    ? canvasSuffix.test(heading)
    : !isIdHeading(heading) && !isNameHeading(heading);
}

function columnsNamed(columns: readonly Column[], name: string): Column[] {
  // "HW 1.1" is not "HW 11".
  const key = (text: string): string => folded(text.replace(/(?<=\d)[^\p{L}\d]+(?=\d)/gu, "x"));
  return columns.filter(
    ({ heading }) => key(heading) === key(name) || key(titleOf(heading)) === key(name),
  );
}

/** Without what Canvas, Blackboard or Brightspace put after an assignment's name. */
function titleOf(heading: string): string {
  return heading.replace(canvasSuffix, "").replace(/ \[Total Pts:.*$| Points Grade <.*$/, "");
}

function refusal(
  { file, header }: Table,
  cause: string,
  advice: string,
  columns: readonly Column[],
): UsageError {
  const list = columns.map(({ heading }) => `"${heading}"`).join(", ");
  return new UsageError(`${cause}. The columns are: ${list}`, {
    place: { file, line: header.line },
    hint: advice,
  });
}
