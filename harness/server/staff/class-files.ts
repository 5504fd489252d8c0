// What `casegrade grade` writes for a class, made from the results that the server has so far.
import type { Readable } from "node:stream";
import { fileNamesFor } from "../../batch/file-names.ts";
import { type FilledGradebook, openGradebook } from "../../batch/gradebook/gradebook.ts";
import { gradeRow, gradesSheet, type SheetRow } from "../../batch/grades-sheet.ts";
import type { CourseAssignment } from "../../model/course.ts";
import type { PageParts } from "../../report/html/page.ts";
import { Overview } from "../../report/overview/overview.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { zipOfSubmissions } from "../http/downloads.ts";
import type { Served } from "../live/live-course.ts";
import { reportSoFar } from "../pending-work.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { staffReportPath } from "../web/paths.ts";
import { classStatuses, studentOf } from "./class-statuses.ts";
import { assignmentStatus } from "./course-status.ts";

export async function gradesCsv(services: Services, assignment: CourseAssignment): Promise<string> {
  const served = await services.live.require(assignment);
  return gradesSheet(served.version.assignment, await rowsOf(services, assignment, served));
}

export async function filledGradebook(
  services: Services,
  assignment: CourseAssignment,
): Promise<FilledGradebook> {
  const { name, gradebook, column, fitScores } = assignment;
  if (!gradebook)
    throw new Refusal(
      404,
      `${name} has no gradebook.`,
      "Name one with `gradebook:` in course.yaml.",
    );
  const rows = await rowsOf(services, assignment, await services.live.require(assignment));
  try {
    const filled = openGradebook(gradebook, { column, assignment: name, fit: fitScores }).fill(
      rows.filter(({ status }) => status !== "not-submitted"),
    );
    return { ...filled, notices: filled.notices.map(withCourseKeys) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new Refusal(409, messageOf(error), error.hint && withCourseKeys(error.hint));
  }
}

function withCourseKeys(text: string): string {
  return text
    .replace("--column", "`column:` in course.yaml")
    .replace(/--fit-scores( scale| cap)?/g, (_, how = "") => `\`fitScores:${how}\` in course.yaml`);
}

export async function submissionsZip(
  services: Services,
  assignment: CourseAssignment,
): Promise<Readable> {
  const all: [id: string, StoredSubmission][] = [];
  for await (const { person, counted } of classStatuses(services, assignment))
    if (counted) all.push([person.id, counted]);
  const names = fileNamesFor(all.map(([id]) => id));
  // Without the outer folder, a lone student's subfolders could be taken for the class.
  return zipOfSubmissions(
    services.store.submissions,
    all.map(([id, counted]) => [`submissions/${names.get(id)}`, counted]),
  );
}

export async function overviewPage(
  services: Services,
  assignment: CourseAssignment,
): Promise<PageParts> {
  const served = await services.live.require(assignment);
  const overview = new Overview(assignment.name);
  let pending = 0;
  for await (const student of classStatuses(services, assignment)) {
    if (!student.counted) continue;
    const report = reportSoFar(services, served, student);
    const link = staffReportPath(assignment.name, student.person.id);
    if (report) overview.add(studentOf(student), report, link);
    else pending++;
  }
  const { counts, unusedOverrides } = await assignmentStatus(services, assignment);
  const absent = counts.students - counts.submitted;
  return overview.parts({
    notices: [
      ...(pending > 0 ? [`Left out: ${count(pending, "submission")} still being graded.`] : []),
      ...(absent > 0 ? [`Left out: ${count(absent, "student")} who submitted nothing.`] : []),
      ...unusedOverrides,
    ],
  });
}

async function rowsOf(
  services: Services,
  assignment: CourseAssignment,
  served: Served,
): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  for await (const student of classStatuses(services, assignment)) {
    const report = reportSoFar(services, served, student);
    const status = report || !student.counted ? student.outcome : "pending";
    rows.push({ ...gradeRow(studentOf(student), report ?? served.version.blankReport), status });
  }
  return rows;
}
