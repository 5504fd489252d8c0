// What the course server and its client say to each other, as JSON. Times are ISO 8601, in the
// course's time zone.
import { count } from "../support/text.ts";
import type { CourseLimits, Person } from "./course.ts";
import type { StudentMarks } from "./course-marks.ts";
import { type FileTree, plainFiles } from "./files.ts";
import type { Adjustment, Report } from "./report.ts";

export const apiRoot = "/api/v1";

export interface Profile extends Person {
  course: string;
  assignments: OwnAssignment[];
  limits: CourseLimits;
  /** Only in a course that gives them. */
  freeDays?: FreeDays;
}

export interface FreeDays {
  budget: number;
  left: number;
  /** More than `left` while it is not known whether late work will be the best. */
  mostLeft: number;
}

export interface AssignmentOverview {
  name: string;
  /** In a profile, this person's own deadline. */
  due: string | null;
  pretest: "open" | "closed";
  scores: "held" | "released";
}

export interface OwnAssignment extends AssignmentOverview {
  counts: "latest" | "best";
  /** `members` are names. */
  team?: { name: string; members: string[] };
}

export interface WireFile {
  path: string;
  executable: boolean;
  /** Base64. */
  content: string;
}

export interface SubmissionRecord {
  assignment: string;
  /** Names this submission among the person's own for the assignment. */
  timestamp: string;
  /** SHA-256 of the files' paths and contents. */
  digest: string;
  files: { path: string; size: number }[];
  daysLate: number;
  /** Whether this is known to be the one that is graded. */
  counts: boolean;
  /** Which one counts and why, as a sentence. */
  whichCounts: string;
  /** In a team: the member's name. */
  submittedBy?: string;
}

export interface Receipt extends SubmissionRecord {
  warnings: string[];
}

export interface SubmissionContent {
  timestamp: string;
  files: WireFile[];
}

export interface Pretest {
  id: number;
  assignment: string;
  /** Of the submission that it tests. */
  timestamp: string;
  /** The student's view, once it is ready. */
  report: Report | null;
  /** In the last 24 hours. `null`: there is no limit. */
  runsLeft: number | null;
  /** Whether more work has been submitted since. */
  isOutdated: boolean;
}

export interface Score {
  assignment: string;
  status: "held" | "not-submitted" | "pending" | "error" | "unmarked" | "graded";
  /** The grade itself: every case counts, and so does every adjustment. */
  score: number | null;
  maxScore: number | null;
  /** Of the submission that counts, or while that is not known, of the latest. */
  timestamp: string | null;
  daysLate: number;
  /** Which submission counts and why, as a sentence. */
  whichCounts: string | null;
  /** With a grade: what was changed, and the sum of every case and mark before that. */
  adjustments?: Adjustment[];
  scoreBeforeAdjustments?: number | null;
  /** The student's view. */
  report: Report | null;
  /** Once scores are released, and a group that they may see has been marked by hand. */
  marks?: StudentMarks;
}

export interface RefusalBody {
  error: { message: string; hint?: string };
}

const scoreStatusTexts: Record<Exclude<Score["status"], "graded">, string> = {
  held: "not released yet",
  "not-submitted": "nothing submitted",
  pending: "being graded: look again soon",
  unmarked: "not marked yet",
  error: "could not be graded, which is no zero: tell the staff",
};

/** What stands in place of a score that is not there. */
export function scoreStatusText({ status, report }: Score): string {
  if (status === "graded") return "";
  return report?.unreadable
    ? "your submission could not be read, which is no zero: submit it again"
    : scoreStatusTexts[status];
}

export function freeDaysLeftText({ budget, left, mostLeft }: FreeDays): string {
  const text = `You have ${left} of ${count(budget, "free late day")} left.`;
  return left === mostLeft
    ? text
    : `${text} Up to ${mostLeft} may remain, once it is known which of your submissions count.`;
}

export function wireFilesOf(files: FileTree): WireFile[] {
  return plainFiles(files).map(([path, { bytes, executable }]) => ({
    path,
    executable,
    content: bytes.toString("base64"),
  }));
}
