import type { Judgement } from "../../grade/assemble-report.ts";
import { assembleReport } from "../../grade/assemble-report.ts";
import { judgeSubmission } from "../../grade/grade-submission.ts";
import type { Grader } from "../../grade/open-grader.ts";
import { type Case, casesOf } from "../../model/assignment.ts";
import type { Report, Verdict } from "../../model/report.ts";
import type { Submission } from "../../model/submission.ts";

const progressEveryMs = 500;

/** Grades, and now and then gives `onProgress` a report in which some cases are yet to be run. */
export async function gradeInStages(
  grader: Grader,
  submission: Submission,
  onProgress: (unfinished: Report) => void,
): Promise<Report> {
  const { assignment, sandbox } = grader;
  const judgement: Judgement = { verdicts: new Map(), programs: [], notices: [] };
  let timer: NodeJS.Timeout | undefined;
  const onVerdict = (each: Case, verdict: Verdict): void => {
    judgement.verdicts.set(each, verdict);
    timer ??= setTimeout(() => {
      timer = undefined;
      onProgress(assembleReport(assignment, judgement, sandbox.isolation));
    }, progressEveryMs);
  };
  try {
    const whole = await judgeSubmission(grader, submission, casesOf(assignment), { onVerdict });
    return assembleReport(assignment, whole, sandbox.isolation);
  } finally {
    clearTimeout(timer);
  }
}
