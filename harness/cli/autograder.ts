// What the `run_autograder` of a Gradescope export starts: ASSIGNMENT SUBMISSION RESULTS [--no-sandbox]

import { loadAssignment } from "../checks/load-assignment.ts";
import { gradeInStages } from "../export/gradescope/grade-in-stages.ts";
import { type Grader, withGrader } from "../grade/open-grader.ts";
import { readWork } from "../grade/read-work.ts";
import { writeWhole } from "../host/write-whole.ts";
import type { Report } from "../model/report.ts";
import { renderGradescope, unfinishedNote, unscoredResults } from "../report/gradescope.ts";
import { graderFailedNote } from "../report/wording.ts";
import { mustDropRoot } from "../sandbox/account.ts";
import { UsageError } from "../support/errors.ts";
import { type ExitCode, exitCodes, reportFailure } from "./exit.ts";
import { notify, warn } from "./terminal.ts";

const [assignmentPath = "", submissionPath = "", resultsPath = "", ...flags] =
  process.argv.slice(2);

try {
  writeWhole(resultsPath, unscoredResults(unfinishedNote));
  const isolation = flags.includes("--no-sandbox") ? "none" : "best";
  process.exitCode = await withGrader(await loadAssignment(assignmentPath), { isolation }, grade);
} catch (error) {
  // The cause can quote the assignment, so it goes to the log, which only staff see.
  reportFailure(error);
  writeWhole(resultsPath, unscoredResults(graderFailedNote));
  process.exitCode = exitCodes.graderFailed;
}

async function grade(grader: Grader): Promise<ExitCode> {
  notify(`Isolation: ${grader.sandbox.isolation}`);
  if (grader.sandbox.isolation === "none" && !mustDropRoot()) {
    warn("Programs run as this user, and can read the answers.", "Start run_autograder as root.");
  }
  const submission = await readWork(grader, submissionPath).catch((error: unknown) => {
    if (error instanceof UsageError) return error;
    throw error;
  });
  if (submission instanceof UsageError) {
    const lines = ["There is no score, as the submission could not be read.", submission.message];
    writeWhole(resultsPath, unscoredResults([...lines, submission.hint ?? ""].join("\n")));
    return exitCodes.graderFailed;
  }
  const save = (report: Report): void => writeWhole(resultsPath, renderGradescope(report));
  const report = await gradeInStages(grader, submission, save);
  save(report);
  return report.status === "error" ? exitCodes.graderFailed : exitCodes.passed;
}
