import { gradeSubmission } from "../grade/grade-submission.ts";
import { type Grader, withGrader } from "../grade/open-grader.ts";
import { readWork } from "../grade/read-work.ts";
import { selectCases } from "../grade/select-cases.ts";
import { casesOf } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import { shellQuote } from "../model/text.ts";
import { type Format, renderReport } from "../report/render.ts";
import { loadAssignment } from "../spec/load-assignment.ts";
import { type ExitCode, exitCodeOf } from "./exit.ts";
import { writeOutput } from "./output.ts";
import { startProgress } from "./progress.ts";
import { complain, usesColour, warnIfUnisolated } from "./terminal.ts";

export interface TestOptions {
  format: Format;
  out?: string;
  view: "staff" | "student";
  only?: string;
  seed?: number;
  jobs?: number;
  sandbox: boolean;
}

export async function test(
  assignmentPath: string,
  submissionPath: string,
  options: TestOptions,
): Promise<ExitCode> {
  const { only, seed, jobs, format, out } = options;
  const loaded = await loadAssignment(assignmentPath);
  const selected = only === undefined ? loaded : selectCases(loaded, only);
  const assignment = { ...selected, seed: seed ?? selected.seed };
  const isolation = options.sandbox ? "best" : "none";
  const report = await withGrader(assignment, { isolation, jobs }, (grader) =>
    gradeWithProgress(grader, submissionPath, options.view),
  );
  const rerun = ["casegrade", "test", assignmentPath, submissionPath];
  if (seed !== undefined) rerun.push("--seed", String(seed));
  const text = await renderReport(report, format, {
    colour: out === undefined && usesColour(process.stdout),
    width: out === undefined ? process.stdout.columns : undefined,
    rerun: rerun.map(shellQuote).join(" "),
  });
  writeOutput(text, out);
  const isOnScreen = out === undefined && format === "terminal" && process.stdout.isTTY;
  if (report.status === "error" && !isOnScreen) sayGraderError(report);
  return exitCodeOf(report);
}

async function gradeWithProgress(
  grader: Grader,
  submissionPath: string,
  view: TestOptions["view"],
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
      onVerdict: (_, { status }) => {
        if (status !== "passed") failed++;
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
