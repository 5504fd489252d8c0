import { statSync } from "node:fs";
import { judgeSubmission } from "../grade/grade-submission.ts";
import { type GraderOptions, openGrader } from "../grade/open-grader.ts";
import type { Assignment } from "../model/assignment.ts";
import { digestOf } from "../model/digest.ts";
import { toolLocations } from "../sandbox/open-sandbox.ts";
import type { Judge } from "./judge.ts";

export async function openLocalJudge(
  assignment: Assignment,
  options: GraderOptions,
): Promise<Judge> {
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
    secrets: grader.secrets,
    referenceDigest: grader.referenceDigest,
    toolsDigest: digestOf(tools),
    judge: (submission, cases) => judgeSubmission(grader, submission, cases),
    close: grader.close,
  };
}
