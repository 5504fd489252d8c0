// The files that `casegrade grade` writes or reads for a class, from the results that there are so far.
import type { Readable } from "node:stream";
import { fileNamesFor } from "../../batch/file-names.ts";
import { gradeRow, gradesSheet, type SheetRow } from "../../batch/grades-sheet.ts";
import type { CourseAssignment } from "../../model/course.ts";
import { count } from "../../support/text.ts";
import { zipOfSubmissions } from "../http/downloads.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { classOf, servedClassOf, studentOf } from "./class-of.ts";

export async function gradesCsv(services: Services, assignment: CourseAssignment): Promise<string> {
  const { served, students } = await servedClassOf(services, assignment);
  const rows = students.map(
    (student): SheetRow => ({
      ...gradeRow(studentOf(student), student.totals ?? served.version.blankReport),
      status: student.outcome,
      score: student.score,
    }),
  );
  return gradesSheet(served.version.assignment, rows);
}

/** Each member of a team has a copy of its work, so that `grade` gives each of them a row. */
export async function submissionsZip(
  services: Services,
  assignment: CourseAssignment,
): Promise<Readable> {
  const { students } = await classOf(services, assignment);
  const undecided = students.filter(({ why }) => why === "undecided").length;
  if (undecided > 0) {
    throw new Refusal(
      409,
      `For ${count(undecided, "student")}, it is not known yet which submission is the best.`,
      "Try again when nothing is pending.",
    );
  }
  const all = students.flatMap(({ person, counted }) =>
    counted ? { id: person.id, counted } : [],
  );
  const names = fileNamesFor(all.map(({ id }) => id));
  // Without the outer folder, a lone student's subfolders could be taken for the class.
  return zipOfSubmissions(
    services.store.submissions,
    all.map(({ id, counted }) => [`submissions/${names.get(id)}`, counted]),
  );
}
