import type { Feedback, RubricItem, Scoring } from "./assignment.ts";
import type { Isolation } from "./execution.ts";
import type { Diff, Finding } from "./finding.ts";

/** The result of grading one submission. This is the JSON report, and every format's source. */
export interface Report {
  format: 1;
  assignment: string;
  view: "staff" | "student";
  /** Of the cases alone. Marking by hand plays no part in it. */
  status: "passed" | "failed" | "error";
  /** `null` with the status "error": an error of the grader is never a score. */
  score: number | null;
  maxScore: number;
  /** What the groups that wait for a mark are worth, which may be 0. `score` is then not the grade. */
  unmarked?: number;
  isolation: Isolation;
  seed: number;
  /** The entry files that `program` picked, and their languages. */
  programs: BuiltProgram[];
  /** Worth knowing, but no part of a verdict: "Your maze.h was replaced by the provided one." */
  notices: string[];
  groups: GroupResult[];
  /** In the student's view, only the cases with full feedback. */
  cases: CaseResult[];
  /** In the student's view: further cases count for the grade, so `score` is not the grade. */
  hasHiddenCases?: true;
  /** Changes that staff or a late policy made. `score` includes them. */
  adjustments?: Adjustment[];
  scoreBeforeAdjustments?: number | null;
  /** Why nothing was run, where the cause is in what was handed in: a damaged archive, say. */
  unreadable?: { message: string; hint?: string };
}

/** All of a report that marks and adjustments read. */
export type Totals = Pick<Report, "status" | "score" | "maxScore" | "unmarked" | "groups">;

export interface Adjustment {
  /** `deduct` takes `amount` per cent off the score. */
  kind: "set" | "add" | "deduct";
  amount: number;
  /** Absent: the total. */
  group?: string;
  reason: string;
}

export interface BuiltProgram {
  entry: string;
  language: string;
  /** Its name is no business of the student's: only cases that they do not see pick it. */
  hidden?: boolean;
}

export interface GroupResult {
  name: string;
  /** A group with a rubric is "unmarked" or "marked". It neither passes nor fails. */
  status: "passed" | "failed" | "error" | "unmarked" | "marked";
  /** `null` with "error" and "unmarked". */
  score: number | null;
  /** For a bonus group, what it can add. It is no part of the report's maximum. */
  maxScore: number;
  /** The group's `points`, where the assignment gives it any. */
  points?: number;
  bonus: boolean;
  scoring: Scoring;
  passed: number;
  total: number;
  /** The tips of the cases that failed. */
  tips: string[];
  /** On a group that is marked by hand. Empty for a student who may not see the items. */
  rubric?: (RubricItem & { ticked: boolean })[];
  /** With `rubric`. "limited" shows a student the score alone, and "none" hides the group. */
  feedback?: Feedback;
  /** What a marker gave, before any override. Absent where an override is the only mark. */
  mark?: { score: number; adjustment?: MarkAdjustment };
}

/** Points that a marker gives or takes beside the rubric's items. */
export interface MarkAdjustment {
  points: number;
  reason: string;
}

export interface CaseResult extends Verdict {
  name: string;
  group: string;
  bonus: boolean;
  feedback: Feedback;
  /** As written: a weight in a group that has points, and otherwise the case's worth. */
  points: number;
  tip?: string;
  /** Cases with the same number failed for the same reason. Absent where the reason is not known. */
  cause?: number;
  /** On a case that was not run: the cause lies in the submission alone, and tells nothing of the case. */
  publicCause?: boolean;
}

/** How one case went. A case that failed or was skipped has a `kind` and a `message`. */
export interface Verdict extends Partial<Finding> {
  status: "passed" | "failed" | "skipped" | "error";
  /** The items of which the case is made. They explain its `credit`, and do not decide it. */
  parts?: CasePart[];
  /** With the kind "requires": the groups to fix, as far as this case may name them. */
  waitsFor?: string[];
  /** On a case that failed: what it was given. */
  input?: ShownInput;
  /** On a generated case: how many inputs there are, and whether `input` was made smaller. */
  generated?: { count: number; shrunk: boolean };
  /** From the case's build. A report has them among its own, unless the case is hidden. */
  notices?: string[];
  /** With `time: 3x`: the reference's CPU time, and the program's as a multiple of it. */
  referenceCpuMs?: number;
  timeRatio?: number;
  cpuMs?: number;
  wallMs?: number;
  peakMemoryBytes?: number;
}

export interface CasePart {
  name: string;
  status: "passed" | "failed" | "skipped";
  message?: string;
  diffs?: Diff[];
}

/** Long texts are cut in the middle, and bytes that are not UTF-8 are written as `\xFF`. */
export interface ShownInput {
  args: string[];
  /** Absent for a call that has none. */
  stdin?: string;
  files?: Record<string, string>;
  /** A call, as the student would write it in their language. */
  call?: string;
}
