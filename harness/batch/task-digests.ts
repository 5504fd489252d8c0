import { rightSampleFiles } from "../grade/blame/right-solution.ts";
import { buildId } from "../host/build-id.ts";
import { type Case, casesOf, type Program, type Run, type Task } from "../model/assignment.ts";
import { getOrMake } from "../model/collections.ts";
import { digestOf } from "../model/digest.ts";
import type { Judge } from "../queue/judge.ts";

/** For each case, a digest of everything but the submission and the machine that decides its verdict. */
export function taskDigests(judge: Judge): Map<Case, string> {
  const { assignment, referenceDigest } = judge;
  const { submit, provided, readable, seed } = assignment;
  const shared = digestOf({
    buildId,
    submit,
    provided,
    readable,
    rightSample: rightSampleFiles(assignment).map(({ files }) => files),
  });
  const programs = new Map<Program, string>();
  const programDigest = (program: Program): string =>
    getOrMake(programs, program, () => digestOf({ ...program, place: undefined }));
  // A place is left out, since a line added above a case changes nothing about it.
  const run = (each: Run): object => ({ ...each, program: programDigest(each.program) });
  const essence = (task: Task): object => {
    if (task.kind === "rules") return { ...task, place: undefined };
    if (task.kind === "coverage")
      return { ...task, test: run(task.test), ordinaryUse: task.ordinaryUse.map(run) };
    const { generate, compare, expect } = task;
    const asksReference = generate || !expect || compare.mode === "checker";
    return {
      ...run(task),
      generate: generate && { ...generate, place: undefined, seed },
      compare: { ...compare, place: undefined },
      reference: asksReference ? referenceDigest : undefined,
    };
  };
  return new Map(
    casesOf(assignment).map((each) => [each, digestOf([shared, essence(each.task)]).slice(0, 32)]),
  );
}
