import { loadAssignment } from "../checks/load-assignment.ts";
import { gradeSubmission } from "../grade/grade-submission.ts";
import { withGrader } from "../grade/open-grader.ts";
import { readWork } from "../grade/read-work.ts";
import { folderWith } from "./folders.ts";

/**
 * Grades in this process, which spares a test the start of the command. `assignment` is YAML, or the
 * files of an assignment's folder; `submission` is the files of a submission.
 */
export async function grade(assignment, submission = {}, options = {}) {
  const files = typeof assignment === "string" ? { "assignment.yaml": assignment } : assignment;
  return gradeLoaded(await loadAssignment(folderWith(files)), submission, options);
}

export function gradeLoaded(assignment, submission = {}, options = {}) {
  return withGrader(assignment, { isolation: "best", ...options }, async (grader) =>
    gradeSubmission(grader, await readWork(grader, folderWith(submission)), options),
  );
}

/** A report's cases by name. */
export function byName(report) {
  return Object.fromEntries(report.cases.map((result) => [result.name, result]));
}

/** For each case's name, "passed", "error", or the kind of its failure. */
export function outcomes(report) {
  return Object.fromEntries(report.cases.map(({ name, status, kind }) => [name, kind ?? status]));
}
