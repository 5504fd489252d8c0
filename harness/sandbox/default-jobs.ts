import { availableParallelism } from "node:os";
import { type Capacity, capacity } from "../host/machine.ts";
import { type Assignment, casesOf, runsOf } from "../model/assignment.ts";

/** As many as there are cores, and no more than can all reach their memory limit at once. */
export function defaultJobs(
  assignment?: Assignment,
  { cores, memory }: Capacity = capacity(),
): number {
  const runs = assignment ? runsOf(casesOf(assignment)) : [];
  const largest = runs.reduce((most, { limits }) => Math.max(most, limits.memory), 1);
  return Math.max(1, Math.min(cores, Math.floor(memory / largest)));
}

/** More than this gains nothing, and could starve a right program past its hard wall limit. */
export function usableJobs(jobs: number): number {
  return Math.max(1, Math.min(jobs, 8 * availableParallelism()));
}
