import type { ScoreFit, Student } from "../../model/class.ts";
import { withColumn } from "../../sheet/edit-sheet.ts";
import { type Row, readSheet, type Sheet } from "../../sheet/read-sheet.ts";
import { UsageError } from "../../support/errors.ts";
import { type Column, chooseColumn } from "./choose-column.ts";
import { matchStudents } from "./match-students.ts";
import { maximumOf, scaled } from "./maximum.ts";
import { type Change, changeNotices, matchNotices, maximumNotices } from "./notices.ts";
import { decimalMarkOf, formatScore, numberIn } from "./numbers.ts";
import { type Table, tableOf } from "./table.ts";

export interface Gradebook {
  file: string;
  /** `layout` is the download's, which says what the ids are worth. */
  fill(rows: readonly Grade[], layout?: string): FilledGradebook;
}

interface Grade {
  student: Student;
  /** Null for a student who could not be graded, or whose status is "unmarked" or "pending". */
  score: number | null;
  status?: string;
  maxScore: number;
}

export interface FilledGradebook {
  bytes: Buffer;
  /** The heading of the column that was filled in. */
  column: string;
  /** The rows that no student was found for, as the sheet names them. */
  onlyInSheet: string[];
  /** The ids of the students that no row was found for. */
  onlyInClass: string[];
  notices: string[];
}

/** Reads the sheet and settles on its column, so that a mistake shows before any grading. */
export function openGradebook(
  path: string,
  options: { column?: string; assignment: string; fit?: ScoreFit },
): Gradebook {
  const sheet = readSheet(path);
  const table = tableOf(path, sheet);
  const column = chooseColumn(table, options.column, options.assignment);
  const { fit } = options;
  const maximum = maximumOf(table, column.index);
  if (fit && !maximum) {
    throw new UsageError(
      `the sheet gives no maximum for "${table.header.cells[column.index] ?? ""}"`,
      {
        place: { file: path, line: table.header.line },
        hint: "Leave out --fit-scores, or set the maximum in the LMS and export the sheet again.",
      },
    );
  }
  const fitted = ({ score, maxScore }: Grade): number | null =>
    score && fit === "scale" && maximum ? scaled(score, maxScore, maximum) : score;
  // Only Moodle refuses what a bonus adds.
  const isCapped = fit === "cap" || (fit && table.origin.kind === "Moodle");
  const cap = isCapped && maximum ? maximum : Infinity;
  return {
    file: path,
    fill(grades, layout) {
      const uncapped = grades.map((grade) => ({ ...grade, score: fitted(grade) }));
      const capped = uncapped.map((each) => ({
        ...each,
        score: each.score && Math.min(each.score, cap),
      }));
      const filled = fill(sheet, table, column, capped, layout);
      const absent = new Set(filled.onlyInClass);
      const above = uncapped
        .filter(({ student, score }) => (score ?? 0) > (maximum ?? 0) && !absent.has(student.id))
        .map(({ student, score }) => `${student.id} (${score})`);
      const notices = maximumNotices(table, { maximum, maxScore: grades[0]?.maxScore, fit }, above);
      return { ...filled, notices: [...notices, ...filled.notices] };
    },
  };
}

function fill(
  sheet: Sheet,
  table: Table,
  { index, heading }: Column,
  grades: readonly Grade[],
  layout: string | undefined,
): FilledGradebook {
  const students = grades.map(({ student }) => student);
  const gradeOf = new Map(grades.map((grade) => [grade.student, grade]));
  const matching = matchStudents(table, students, index, layout);
  const decimalMark = decimalMarkOf(sheet.rows, index);
  const values = new Map<Row, string>();
  if (index === table.header.cells.length) {
    for (const row of table.rows) values.set(row, "");
    values.set(table.header, heading);
  }
  const changes: Change[] = [];
  for (const [row, student] of matching.pairs) {
    const { score = null, status } = gradeOf.get(student) ?? {};
    const old = row.cells[index] ?? "";
    const kind = changeOf(old, score, status);
    if (kind !== "filled" && kind !== "same") changes.push({ kind, student, old });
    if (score !== null && (kind === "filled" || kind === "replaced"))
      values.set(row, formatScore(score, decimalMark));
  }
  const found = new Set(matching.pairs.values());
  return {
    bytes: withColumn(sheet, index, values),
    column: heading,
    onlyInSheet: table.rows
      .filter((row) => !matching.pairs.has(row) && !isSummary(row))
      .map(matching.labelOf),
    onlyInClass: students.filter((student) => !found.has(student)).map(({ id }) => id),
    notices: [...matchNotices(matching), ...changeNotices(changes)],
  };
}

// Such a row is matched like any other, in case it is a student's after all.
function isSummary({ cells }: Row): boolean {
  const label = cells.find(Boolean) ?? "";
  return /^((class |grand )?(totals?|sum|average|mean|median):?|points possible|[^\p{L}\d]+)$/iu.test(
    label,
  );
}

function changeOf(
  old: string,
  score: number | null,
  status: Grade["status"],
): Change["kind"] | "filled" | "same" {
  if (/^(ex|excused)$/i.test(old)) return "excused";
  if (status === "unmarked" || status === "pending") return status;
  if (old === "" || old === "-") return score === null ? "empty" : "filled";
  if (score === null) return "stale";
  if (old.startsWith("=")) return "formula";
  return numberIn(old) === score ? "same" : "replaced";
}
