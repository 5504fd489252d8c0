import { loadAssignment } from "../checks/load-assignment.ts";
import { gradeSubmission } from "../grade/grade-submission.ts";
import { type Grader, withGrader } from "../grade/open-grader.ts";
import { readWork } from "../grade/read-work.ts";
import { selectCases } from "../grade/select-cases.ts";
import { type Case, casesOf } from "../model/assignment.ts";
import type { Report, Verdict } from "../model/report.ts";
import { type Format, renderReport } from "../report/render.ts";
import { writeOutput } from "./output.ts";
import { startProgress } from "./progress.ts";
import { complain, typedPath, usesColour, warnIfUnisolated } from "./terminal.ts";

export interface TestOptions {
  format: Format;
  out?: string;
  view: "staff" | "student";
  only?: string;
  full?: boolean;
  seed?: number;
  jobs?: number;
  sandbox: boolean;
  /** The shell command up to the submission, where that is not `casegrade test ASSIGNMENT`. */
  calledAs?: string;
}

/** Follows a run as it goes. */
export interface Observer {
  first: ReadonlySet<Case>;
  /** May give a line to show at once. */
  onVerdict(judged: Case, verdict: Verdict): string | undefined;
}

/** Grades a submission, and writes its report. */
export async function testOnce(
  assignmentPath: string,
  submissionPath: string,
  options: TestOptions,
  observe?: (grader: Grader) => Observer,
): Promise<Report> {
  const { only, seed, jobs, format, out } = options;
  const loaded = await loadAssignment(assignmentPath);
  const selected = only === undefined ? loaded : selectCases(loaded, only, options.view);
  const assignment = { ...selected, seed: seed ?? selected.seed };
  const isolation = options.sandbox ? "best" : "none";
  const report = await withGrader(assignment, { isolation, jobs }, (grader) =>
    gradeWithProgress(grader, submissionPath, options.view, observe?.(grader)),
  );
  const { calledAs = `casegrade test ${typedPath(assignmentPath)}` } = options;
  const rerun = [calledAs, typedPath(submissionPath)];
  if (seed !== undefined) rerun.push("--seed", String(seed));
  const text = await renderReport(report, format, {
    colour: out === undefined && usesColour(process.stdout),
    width: out === undefined ? process.stdout.columns : undefined,
    full: options.full,
    rerun: rerun.join(" "),
  });
  writeOutput(text, out);
  const isOnScreen = out === undefined && format === "terminal" && process.stdout.isTTY;
  if (report.status === "error" && !isOnScreen) sayGraderError(report);
  return report;
}

async function gradeWithProgress(
  grader: Grader,
  submissionPath: string,
  view: TestOptions["view"],
  observer: Observer | undefined,
): Promise<Report> {
  const submission = await readWork(grader, submissionPath);
  warnIfUnisolated(grader);
  const total = casesOf(grader.assignment).filter(
    ({ feedback }) => view === "staff" || feedback !== "none",
  ).length;
  const progress = await startProgress("Testing");
  let [done, failed] = [0, 0];
  progress.update(done, total);
  try {
    return await gradeSubmission(grader, submission, {
      view,
      first: observer?.first,
      onVerdict: (each, verdict) => {
        const line = observer?.onVerdict(each, verdict);
        if (line) progress.say(line);
        if (verdict.status !== "passed") failed++;
        progress.update(++done, total, failed > 0 ? `${failed} not passed` : "");
      },
    });
  } finally {
    progress.stop();
  }
}

function sayGraderError({ cases }: Report): void {
  const first = cases.find(({ status }) => status === "error");
  complain(
    "grader error",
    first?.message ?? "The grader failed, so there is no score.",
    first?.hint,
  );
}
