import { assembleReport } from "../../grade/assemble-report.ts";
import { type Judgement, judgeSubmission } from "../../grade/grade-submission.ts";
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
  const report = (): Report => assembleReport(assignment, judgement, sandbox.isolation);
  let timer: NodeJS.Timeout | undefined;
  const onVerdict = (each: Case, verdict: Verdict): void => {
    judgement.verdicts.set(each, verdict);
    timer ??= setTimeout(() => {
      timer = undefined;
      onProgress(report());
    }, progressEveryMs);
  };
  try {
    for (const cases of stagesOf(grader)) {
      const { programs, notices } = await judgeSubmission(grader, submission, cases, { onVerdict });
      const known = new Set(judgement.programs.map(({ entry }) => entry));
      judgement.programs.push(...programs.filter(({ entry }) => !known.has(entry)));
      judgement.notices = notices;
    }
    return report();
  } finally {
    clearTimeout(timer);
  }
}

// Without the sandbox, one run can leave a note for the next. So every case whose output students
// see is over before their code meets a hidden input.
function stagesOf({ assignment, sandbox }: Grader): Case[][] {
  const cases = casesOf(assignment);
  if (sandbox.isolation === "sandbox") return [cases];
  return ["full", "limited", "none"]
    .map((level) => cases.filter(({ feedback }) => feedback === level))
    .filter(({ length }) => length > 0);
}
