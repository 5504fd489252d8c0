import type { Row, Sheet } from "../../sheet/read-sheet.ts";
import { UsageError } from "../../support/errors.ts";
import { folded, isIdHeading, isNameHeading, isScoreHeading } from "./headings.ts";
import { numberIn } from "./numbers.ts";

/** A sheet, understood: where its header and its students are, and whose sheet it is. */
export interface Table {
  file: string;
  header: Row;
  /** One for each student. */
  rows: Row[];
  origin:
    | { kind: "Canvas"; id: number; pointsPossible: Row | undefined }
    | { kind: "Moodle"; id: number; grade: number | undefined; maximum: number | undefined }
    | { kind: "other" };
}

/** Canvas ends each assignment's heading with its id. */
export const canvasSuffix = /\s*\(\d+\)$/;

const titleRowsAtMost = 30;

export function tableOf(file: string, sheet: Sheet): Table {
  const header = headerOf(file, sheet.rows.slice(0, titleRowsAtMost));
  const body = sheet.rows.filter(
    ({ line, cells }) => line > header.line && cells.join() !== header.cells.join(),
  );
  const long = body.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (long) {
    throw new UsageError(
      `this row has ${long.cells.length} cells, but the header in line ${header.line} has ${header.cells.length}`,
      {
        place: { file, line: long.line },
        hint: `Put quotation marks around a cell that holds ${JSON.stringify(sheet.separator)}, and give every column a heading.`,
      },
    );
  }
  const found = asCanvas(header, body) ??
    asMoodle(header, body) ?? { rows: body, origin: { kind: "other" } };
  if (found.rows.length === 0) {
    throw new UsageError("the sheet lists no students", {
      place: { file },
      hint: "Export the gradebook with its students.",
    });
  }
  return { file, header, ...found };
}

function headerOf(file: string, rows: readonly Row[]): Row {
  const widthOf = ({ cells }: Row): number => cells.filter(Boolean).length;
  const widest = Math.max(...rows.map(widthOf));
  const isKnown = (cell: string): boolean =>
    !cell.endsWith(":") && (isIdHeading(cell) || isNameHeading(cell));
  const header =
    rows.find((row) => widthOf(row) > widest / 2 && row.cells.some(isKnown)) ??
    rows.find((row) => widthOf(row) === widest);
  if (!header) throw new UsageError("the sheet is empty", { place: { file } });
  if (!header.cells.some(isKnown) && header.cells.some((cell) => /^\d{3,}$|^\S+@\S+$/.test(cell))) {
    throw new UsageError("the sheet has no header", {
      place: { file, line: header.line },
      hint: 'Add a first row that names the columns, and call the one with the students\' ids "id".',
    });
  }
  return header;
}

function asCanvas(header: Row, body: readonly Row[]): Pick<Table, "rows" | "origin"> | undefined {
  const headings = header.cells.map(folded);
  const id = headings.indexOf("id");
  const hasAssignments = header.cells.some(
    (cell) => /\(\d+\)$/.test(cell) && !/\((\d\d?|100)\)$/.test(cell),
  );
  const isPoints = ({ cells }: Row): boolean =>
    cells.some((cell) => folded(cell) === "pointspossible");
  const isCanvas = hasAssignments || headings.includes("sisloginid") || body.some(isPoints);
  if (id === -1 || !isCanvas) return undefined;
  const first = body.findIndex(({ cells }) => cells[id]);
  const above = body.slice(0, Math.max(first, 0));
  const pointsPossible =
    body.find(isPoints) ??
    above.find(({ cells }) => cells.some((cell) => numberIn(cell) !== undefined));
  const rows = first === -1 ? [] : body.slice(first).filter((row) => row !== pointsPossible);
  return { rows, origin: { kind: "Canvas", id, pointsPossible } };
}

// Every word is in the course's language, so the worksheet is known by its shape too.
function asMoodle(header: Row, body: readonly Row[]): Pick<Table, "rows" | "origin"> | undefined {
  const participant = /^\p{L}[\p{L}\p{M}/:*() -]+\s?\d+$/u;
  const english = header.cells.findIndex((_, column) =>
    body.some(({ cells }) => /^participant\s?\d+$/i.test(cells[column] ?? "")),
  );
  const id = Math.max(english, 0);
  const rows = body.filter(({ cells }) => participant.test(cells[id] ?? ""));
  if (rows.length <= body.length / 2) return undefined;
  const named = header.cells.findIndex((cell) => folded(cell) === "maximumgrade");
  const constant = header.cells.findLastIndex((_, column) => {
    const first = rows[0]?.cells[column] ?? "";
    return (
      column > 2 &&
      /^\d+[.,]\d\d$/.test(first) &&
      rows.every(({ cells }) => cells[column] === first)
    );
  });
  if (english === -1 && (constant === -1 || header.cells.length < 6)) return undefined;
  const maximum = [named, constant].find((column) => column !== -1);
  const byName = header.cells.findIndex(isScoreHeading);
  const grade = byName === -1 ? maximum && maximum - 1 : byName;
  return {
    rows,
    origin: { kind: "Moodle", id, grade, maximum: maximum === grade ? undefined : maximum },
  };
}
