import { statSync } from "node:fs";
import { defaultJobs } from "../grade/default-jobs.ts";
import { judgeSubmission } from "../grade/grade-submission.ts";
import { type GraderOptions, openGrader } from "../grade/open-grader.ts";
import { describeInFull } from "../grade/reference/describe-in-full.ts";
import type { Assignment } from "../model/assignment.ts";
import { digestOf } from "../model/digest.ts";
import type { Sandbox } from "../model/execution.ts";
import { openSandbox, toolLocations } from "../sandbox/open-sandbox.ts";
import type { Judge, Judges } from "./judge.ts";

type Traits = Required<Pick<Judge, "isolation" | "capacity" | "toolsDigest">>;

export type LocalJudges = Judges & Traits;

/** Grading on this machine. It fails at once if the isolation asked for is not to be had. */
export async function localJudges(options: GraderOptions): Promise<LocalJudges> {
  const { jobs = defaultJobs(), isolation } = options;
  const { sandbox } = await openSandbox({ jobs, isolation });
  await sandbox.close();
  return {
    ...(await traitsOf(sandbox)),
    open: (assignment) => openLocalJudge(assignment, options),
    requireReady: async () => {},
    close: async () => {},
  };
}

async function openLocalJudge(assignment: Assignment, options: GraderOptions): Promise<Judge> {
  const grader = await openGrader(assignment, options);
  const { isolation } = grader.sandbox;
  // A reference that does not load fails the cases that need it, and those say why.
  const reference = await describeInFull(assignment, grader.answers).catch(() => undefined);
  return {
    assignment,
    ...(await traitsOf(grader.sandbox)),
    referenceDigest: reference?.digest,
    judge: async (submission, cases) => ({
      ...(await judgeSubmission(grader, submission, cases)),
      isolation,
    }),
    close: grader.close,
  };
}

async function traitsOf({ isolation, jobs }: Sandbox): Promise<Traits> {
  const tools = [...(await toolLocations(isolation)).values()].map(
    (path) => path && [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs],
  );
  // While one submission waits for its compiler, another has cases to run.
  return { isolation, capacity: jobs * 2, toolsDigest: digestOf([isolation, tools]) };
}
