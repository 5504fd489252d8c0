import { stringify } from "csv-stringify/sync";
import type { Assignment } from "../model/assignment.ts";
import type { Student } from "../model/class.ts";
import { isUnmarked } from "../model/marks.ts";
import type { Report, Totals } from "../model/report.ts";

/** What is kept in memory of each student's report. */
export interface GradeRow extends Pick<Report, "maxScore"> {
  student: Student;
  status: Report["status"] | "unmarked";
  /** `null` with "error" and "unmarked". */
  score: number | null;
  groupScores: Map<string, number | null>;
  /** Why there is no score. */
  error?: string;
}

export function gradeRow(
  student: Student,
  report: Totals & Partial<Pick<Report, "cases" | "unreadable">>,
): GradeRow {
  const { status, score, maxScore, groups, cases = [] } = report;
  const groupScores = new Map(groups.map((group) => [group.name, group.score]));
  if (score !== null && isUnmarked(report)) {
    return { student, status: "unmarked", score: null, maxScore, groupScores };
  }
  const cause =
    score === null
      ? (cases.find((each) => each.status === "error") ?? report.unreadable)
      : undefined;
  return { student, status, score, maxScore, groupScores, error: cause?.message };
}

/** A course also lists those who have no report, with a status that says why. */
export type SheetRow = Omit<GradeRow, "status"> & { status: string };

/** grades.csv. Where there is no score the cell is empty. */
export function gradesSheet({ groups }: Assignment, rows: readonly SheetRow[]): string {
  const names = groups.map(({ name }) => name);
  const lines = rows.map(({ student, status, score, maxScore, groupScores }) => [
    ...[student.id, student.name, status, score, maxScore, String(student.late)],
    ...names.map((name) => groupScores.get(name)),
  ]);
  const header = ["student", "name", "status", "score", "max_score", "late", ...names];
  return stringify([header, ...lines], { escape_formulas: true, quoted_match: /[\r\n]/ });
}

export function nameAndId({ id, name }: Student): string {
  return name === id || name === "" ? id : `${name} (${id})`;
}
