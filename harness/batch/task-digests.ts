import type { AssignmentGrader } from "../backends/backend.ts";
import { rightSampleFiles } from "../grade/blame/right-solution.ts";
import { buildId } from "../host/build-id.ts";
import { type Case, casesOf } from "../model/assignment.ts";
import { digestOf } from "../support/digest.ts";

/** For each case, a digest of everything but the submission and the machine that decides its verdict. */
export function taskDigests(grader: AssignmentGrader): Map<Case, string> {
  const { assignment, referenceDigest } = grader;
  const { submit, provided, readable, seed } = assignment;
  const shared = digestOf({
    buildId,
    submit,
    provided,
    readable,
    rightSample: rightSampleFiles(assignment).map(({ files }) => files),
  });
  return new Map(
    casesOf(assignment).map((each) => {
      const reference = each.needs.usesReference ? [referenceDigest, seed] : [];
      return [each, digestOf([shared, each.task, reference], isPlace).slice(0, 32)];
    }),
  );
}

// A line added above a case changes nothing about it. A variable or a file may have this name too.
function isPlace(key: string, value: unknown): boolean {
  return key === "place" && Object.hasOwn(Object(value), "line");
}
