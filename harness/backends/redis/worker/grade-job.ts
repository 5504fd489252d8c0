import { type Case, casesOf } from "../../../model/assignment.ts";
import { formatDuration } from "../../../model/limits.ts";
import { settledWithin } from "../../../support/concurrency.ts";
import { GraderError, hintOf, messageOf } from "../../../support/errors.ts";
import type { AssignmentGrader } from "../../backend.ts";
import { BundleLost, type BundleStore } from "../bundle-store.ts";
import { type JobData, type Order, type Outcome, version, versionMismatch } from "../messages.ts";
import type { OpenAssignments } from "./open-assignments.ts";

const hourMs = 60 * 60 * 1000;

/** Grades one job. Whatever goes wrong is an outcome too. */
export async function gradeJob(
  job: JobData,
  assignments: OpenAssignments,
  store: BundleStore,
): Promise<Outcome> {
  if (job.version !== version) return versionMismatch(version, job.version);
  try {
    return await assignments.use(job, (grader) => judgeOrder(job, grader, store));
  } catch (error) {
    if (error instanceof BundleLost) return { kind: "handed-back", reason: error.message };
    return { kind: "failed", message: messageOf(error), hint: hintOf(error) };
  }
}

async function judgeOrder(
  order: Order,
  grader: AssignmentGrader,
  store: BundleStore,
): Promise<Outcome> {
  const all = casesOf(grader.assignment);
  const cases = order.cases.flatMap((position) => all[position] ?? []);
  if (cases.length < order.cases.length)
    throw new GraderError("The job names a case that its assignment does not have.");
  const submission = { files: await store.fetch(order.submission), notices: order.notices };
  const allowedMs = timeAllowedFor(cases);
  const judgement = await settledWithin(grader.judge(submission, cases), allowedMs);
  if (!judgement)
    throw new GraderError(`A worker was still grading this after ${formatDuration(allowedMs)}.`);
  const verdicts = cases.flatMap((each) => judgement.verdicts.get(each) ?? []);
  return { kind: "judged", ...judgement, verdicts };
}

// Every run has limits of its own, so this only ends a job that hangs in the grader itself. It is
// several times what the slowest submission could take, on a worker that is full of them.
function timeAllowedFor(cases: readonly Case[]): number {
  const longest = cases.map(({ needs: { compared, runs } }) => {
    const times = Math.max(
      1,
      ...compared.map(({ repeat, generate }) => repeat * (generate?.count ?? 1)),
    );
    return times * runs.reduce((total, { limits }) => total + limits.wall, 0);
  });
  return Math.min(hourMs / 4 + 4 * longest.reduce((total, ms) => total + ms, 0), 24 * hourMs);
}
