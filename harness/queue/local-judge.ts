import { statSync } from "node:fs";
import { judgeSubmission } from "../grade/grade-submission.ts";
import { type GraderOptions, openGrader } from "../grade/open-grader.ts";
import type { Assignment } from "../model/assignment.ts";
import { digestOf } from "../model/digest.ts";
import { openSandbox, toolLocations } from "../sandbox/open-sandbox.ts";
import type { Judge, Judges } from "./judge.ts";

/** Grading on this machine. It fails at once if the isolation asked for is not to be had. */
export async function localJudges(options: GraderOptions): Promise<Judges> {
  const { sandbox } = await openSandbox({ jobs: 1, isolation: options.isolation });
  await sandbox.close();
  return {
    open: (assignment) => openLocalJudge(assignment, options),
    requireReady: async () => {},
    close: async () => {},
  };
}

async function openLocalJudge(assignment: Assignment, options: GraderOptions): Promise<Judge> {
  const grader = await openGrader(assignment, options);
  const { isolation, jobs } = grader.sandbox;
  const tools = [...(await toolLocations(isolation)).values()].map(
    (path) => path && [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs],
  );
  return {
    assignment,
    isolation,
    // While one submission waits for its compiler, another has cases to run.
    capacity: jobs * 2,
    referenceDigest: grader.referenceDigest,
    toolsDigest: digestOf(tools),
    judge: (submission, cases) => judgeSubmission(grader, submission, cases),
    close: grader.close,
  };
}
