import { loadAssignment } from "../checks/load-assignment.ts";
import { type Grader, withGrader } from "../grade/open-grader.ts";
import { styleOf } from "../report/text/style.ts";
import { defaultJobs } from "../sandbox/default-jobs.ts";
import { formatPlace } from "../support/errors.ts";
import { count, indented } from "../support/text.ts";
import { catchTable } from "../verify/catch-table.ts";
import { checkCases } from "../verify/check-cases.ts";
import { checkOwnSolutions } from "../verify/check-own-solutions.ts";
import { gradeSamples, problemsOfSample, requireSamples } from "../verify/check-samples.ts";
import { describeMutation } from "../verify/mutate/describe-mutation.ts";
import { mutate, requireMutable } from "../verify/mutate/mutate.ts";
import type { OnStage, SuiteProblem } from "../verify/suite-problem.ts";
import { suiteWarnings } from "../verify/warnings.ts";
import { type ExitCode, exitCodes } from "./exit.ts";
import { canDrawProgress, type Progress, startProgress } from "./progress.ts";
import { notify, print, usesColour, warn, warnIfUnisolated } from "./terminal.ts";

export interface VerifyOptions {
  mutate?: boolean;
  jobs?: number;
  sandbox: boolean;
}

const shownProblems = 20;

export async function verify(assignmentPath: string, options: VerifyOptions): Promise<ExitCode> {
  const assignment = await loadAssignment(assignmentPath);
  const { jobs = defaultJobs(assignment) } = options;
  requireSamples(assignment);
  if (options.mutate) requireMutable(assignment);
  const isolation = options.sandbox ? "best" : "none";
  const isSound = await withGrader(assignment, { isolation, jobs }, checkSuite);
  if (!options.mutate) return isSound ? exitCodes.passed : exitCodes.failed;
  if (!isSound) {
    notify("Fix these first: until then, --mutate would prove nothing.");
    return exitCodes.failed;
  }
  const mutation = await withStages((onStage) => mutate(assignment, jobs, onStage));
  print(`\n${describeMutation(assignment, mutation).join("\n")}`);
  return mutation.holes.length === 0 ? exitCodes.passed : exitCodes.failed;
}

async function checkSuite(grader: Grader): Promise<boolean> {
  const { assignment } = grader;
  const { isolation, jobs } = grader.sandbox;
  const { problems, warnings, answered } = await withStages(async (onStage) => {
    await onStage("Checking the cases", 1);
    return checkCases(assignment, { isolation, jobs });
  });
  // Said at once, as the samples take a while, and may end in a grader error.
  printProblems(problems);
  printWarnings([...suiteWarnings(assignment), ...warnings]);
  if (assignment.solutions.length > 0) warnIfUnisolated(grader);
  const samples = await withStages((onStage) => gradeSamples(grader, onStage));
  if (samples.length > 0) {
    const style = styleOf({ colour: usesColour(process.stdout), width: process.stdout.columns });
    process.stdout.write(`${catchTable(assignment, samples, style).join("\n")}\n\n`);
  }
  const own = await checkOwnSolutions(grader);
  printWarnings(own.warnings);
  const sampleProblems = [...samples.flatMap(problemsOfSample), ...own.problems];
  printProblems(sampleProblems);
  const total = problems.length + sampleProblems.length;
  const checked = `${count(answered, "answer")} of the reference and ${count(samples.length, "sample")}`;
  print(
    `${assignment.name}: ${total === 0 ? "no problems" : count(total, "problem")} in ${checked}.`,
  );
  return total === 0;
}

function printWarnings(warnings: readonly SuiteProblem[]): void {
  for (const { place, message, hint } of warnings) warn(`${formatPlace(place)}: ${message}`, hint);
}

function printProblems(problems: readonly SuiteProblem[]): void {
  for (const [index, { place, message, detail, hint }] of problems.entries()) {
    const more = [...(detail?.split("\n") ?? []), ...(hint ? [`hint: ${hint}`] : [])];
    const lines = index < shownProblems ? [...indented(more), ""] : [];
    print([`${formatPlace(place)}: ${message}`, ...lines].join("\n"));
  }
}

/** Shows each stage of `work`: as a bar on a terminal, and elsewhere as one line. */
async function withStages<T>(work: (onStage: OnStage) => Promise<T>): Promise<T> {
  let current: Progress | undefined;
  try {
    return await work(async (label, total) => {
      current?.stop();
      if (!canDrawProgress()) notify(total > 1 ? `${label} (${total})…` : `${label}…`);
      const progress = await startProgress(label);
      current = progress;
      let done = 0;
      if (total > 1) progress.update(done, total);
      return () => progress.update(++done, total);
    });
  } finally {
    current?.stop();
  }
}
