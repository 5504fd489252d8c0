// Every student's grade on every assignment, with their totals.

import { stringify } from "csv-stringify/sync";
import type { Course, Person } from "../../model/course.ts";
import { sumOfPoints } from "../../model/points.ts";
import { sumOf } from "../../support/collections.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import { studentsOf } from "../status/statuses.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { allClasses, type Class } from "./class-of.ts";

export interface CourseSheet {
  course: Course;
  classes: Class[];
  rows: CourseRow[];
  /** Absent while an assignment has never loaded. */
  maxTotal?: number;
}

export interface CourseRow extends Sum {
  person: Person;
  /** The student's place in each class. */
  at: number;
}

export interface Sum {
  /** Of the grades that are final. `null` if there is none. */
  soFar: number | null;
  /** How many parts are pending, unmarked or not graded. With any, there is no total. */
  open: number;
  notSubmitted: number;
}

export async function courseSheet(services: Services): Promise<CourseSheet> {
  const { course, classes } = await allClasses(services);
  const people = studentsOf(course);
  const rows: CourseRow[] = [];
  for await (const [at, person] of paced(people.entries()))
    rows.push({ person, at, ...sumOfParts(partsAt(classes, at)) });
  const maxima = classes.map(maxScoreOf).filter((each) => each !== undefined);
  const maxTotal = maxima.length === classes.length ? sumOfPoints(maxima) : undefined;
  return { course, classes, rows, maxTotal };
}

export function partsAt(classes: readonly Class[], at: number): StudentStatus[] {
  return classes.map(({ students }) => students[at]).filter((each) => each !== undefined);
}

export function sumOfParts(parts: readonly StudentStatus[]): Sum {
  const scores = parts.map(({ score }) => score).filter((score) => score !== null);
  const notSubmitted = sumOf(parts, ({ outcome }) => Number(outcome === "not-submitted"));
  const open = parts.length - scores.length - notSubmitted;
  return { soFar: scores.length > 0 ? sumOfPoints(scores) : null, open, notSubmitted };
}

export function totalOf({ soFar, open }: Sum): number | null {
  return open > 0 ? null : soFar;
}

export function maxScoreOf({ served }: Class): number | undefined {
  return served?.version.blankReport.maxScore;
}

/** Where there is no grade, the cell has the word for why, which no spreadsheet takes for 0. */
export async function courseCsv(services: Services): Promise<string> {
  const { classes, rows, maxTotal } = await courseSheet(services);
  const line = (cells: unknown[]): string =>
    stringify([cells], { escape_formulas: true, quoted_match: /[\r\n]/ });
  // No assignment's name has brackets, so none is mistaken for another column.
  const names = classes.map((each) => `${each.assignment.name} (${maxScoreOf(each) ?? "?"})`);
  const lines = [line(["student", "name", "status", "total", "max_total", ...names])];
  for await (const row of paced(rows)) {
    const { person, at, open, soFar } = row;
    const status = open > 0 ? "incomplete" : soFar === null ? "not-submitted" : "complete";
    const cells = partsAt(classes, at).map(({ score, outcome }) => score ?? outcome);
    // The cells are our own numbers and words, and 120,000 of them are too many to check.
    const start = line([person.id, person.name, status, totalOf(row), maxTotal]).slice(0, -1);
    lines.push(`${[start, ...cells].join(",")}\n`);
  }
  return lines.join("");
}
