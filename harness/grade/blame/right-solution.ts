import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { RightWork } from "../../checks/check-kind.ts";
import { isWithin } from "../../host/paths.ts";
import type { Assignment, Case, Solution } from "../../model/assignment.ts";
import { overlay } from "../../model/files.ts";
import type { Submission } from "../../model/submission.ts";
import { prepareFiles } from "../../prepare/prepare-files.ts";
import { planFor } from "../../reference/program/plan.ts";
import { type ReferenceProgram, readSolution } from "../../reference/program/read-solution.ts";
import { wantedByAll } from "../../reference/program/wanted-files.ts";
import { readWork, type WorkReader } from "../read-work.ts";

/** Work that the instructor knows to be right. Where it fails, the student is not the cause. */
export interface RightSolution {
  path: string;
  /** `verify` holds a sample to every check and limit. A reference is held only to its answers. */
  isSample: boolean;
  read(): Promise<Submission>;
}

/** The reference, if it is a program that can be graded on this case, and then the right sample. */
export function rightSolutionsFor({ needs, bonus }: Case, grader: WorkReader): RightSolution[] {
  // No solution has to attempt a bonus.
  if (bonus) return [];
  const { assignment } = grader;
  const solutions: RightSolution[] = [];
  const [task] = needs.compared;
  if (assignment.reference?.kind === "program" && task) {
    const { path } = assignment.reference;
    try {
      const setting = {
        assignment,
        solution: readSolution(path),
        allWanted: wantedByAll(assignment),
      };
      const { by, files } = planFor(task, setting);
      if (by === "case")
        solutions.push({ path, isSample: false, read: async () => ({ files, notices: [] }) });
    } catch {
      // It has nothing for this case.
    }
  }
  const sample = rightSampleOf(assignment);
  if (sample)
    solutions.push({ path: sample.path, isSample: true, read: () => readSample(grader, sample) });
  return solutions;
}

/** The reference if it is a program, or else the right sample, as a submission is taken. */
export async function readRightWork(grader: WorkReader): Promise<RightWork | undefined> {
  const { assignment } = grader;
  const solution =
    assignment.reference?.kind === "program" ? assignment.reference : rightSampleOf(assignment);
  if (!solution) return undefined;
  const prepared = prepareFiles(assignment, await readSample(grader, solution));
  return { name: relative(dirname(assignment.file), solution.path), prepared };
}

/** The first sample that is to fail nothing. A copy of an assignment may come without its samples. */
function rightSampleOf({ solutions }: Assignment): Solution | undefined {
  const sample = solutions.find(({ fails }) => fails.length === 0);
  const isThere = sample && [sample.path, sample.over ?? []].flat().every(existsSync);
  return isThere ? sample : undefined;
}

/** The right sample as it lies on disk, and the one that it is laid over. */
export function rightSampleFiles(assignment: Assignment): ReferenceProgram[] {
  const sample = rightSampleOf(assignment);
  return (sample ? [sample.path, sample.over ?? []].flat() : [])
    .filter((path) => !isWithin(assignment.file, path))
    .map(readSolution);
}

export async function readSample(
  grader: WorkReader,
  { path, over }: Pick<Solution, "path" | "over">,
): Promise<Submission> {
  const own = await readWork(grader, path);
  if (over === undefined) return own;
  return { ...own, files: overlay((await readWork(grader, over)).files, own.files) };
}
