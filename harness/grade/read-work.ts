import { dirname, resolve } from "node:path";
import { isWithin } from "../host/paths.ts";
import type { Assignment } from "../model/assignment.ts";
import { runnerNames } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { expectedFiles } from "../prepare/expected-files.ts";
import { readSubmission } from "../submission/read-submission.ts";

/** The part of a grader that reading a submission needs. */
export interface WorkReader {
  assignment: Assignment;
  secrets: string[];
}

/** Reads a folder, file or archive as a submission to the grader's assignment. */
export function readWork({ assignment, secrets }: WorkReader, path: string): Promise<Submission> {
  const expected = expectedFiles(assignment);
  const root = resolve(path);
  // Someone who works in the assignment's own folder must not hand its answers to their program.
  const holdsAssignment = isWithin(assignment.file, root);
  const own = new Set(expected.map((name) => resolve(root, name)));
  // Nor is an export's runner, with its C and JavaScript sources, a part of their work.
  const runner = Object.values(runnerNames).map((name) => resolve(dirname(assignment.file), name));
  const skip = holdsAssignment
    ? [...secrets, ...runner].filter((each) => !own.has(each) && each !== root)
    : [];
  return readSubmission(path, { expected, skip });
}
