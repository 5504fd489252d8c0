import type { Judgement } from "../grade/assemble-report.ts";
import type { Assignment, Case } from "../model/assignment.ts";
import type { Isolation } from "../model/execution.ts";
import type { Submission } from "../model/submission.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";

/** Finds verdicts for one assignment, on this machine or on others. */
export interface AssignmentGrader {
  assignment: Assignment;
  /** The weakest that it would use just now. Each judgement says which it did use. */
  isolation: Isolation;
  /** How many submissions to hand over at once to keep it busy. It changes as workers come. */
  capacity: number;
  /** Of the reference and all that it imports. */
  referenceDigest?: string;
  /** The `machineDigest` of each machine that would judge just now. Each judgement says which did. */
  machines(): Promise<string[]>;
  /** `cases` are the assignment's own objects. An error of the grader is a verdict, or a rejection. */
  judge(
    submission: Submission,
    cases: readonly Case[],
    /** What `prepareFiles` makes of the submission, where the caller has that already. */
    prepared?: PreparedFiles,
  ): Promise<Judgement & { isolation: Isolation; machine: string }>;
  close(): Promise<void>;
}

/** A place where grading happens: this machine, or the workers behind a queue. */
export interface Backend {
  open(assignment: Assignment): Promise<AssignmentGrader>;
  /** Rejects promptly, with a GraderError that says why, when nothing can be graded just now. */
  requireReady(): Promise<void>;
  close(): Promise<void>;
}
