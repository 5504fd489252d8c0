import { describeAdjustments } from "../../model/adjustments.ts";
import type { Student } from "../../model/class.ts";
import { isUnmarked } from "../../model/marks.ts";
import type { Report } from "../../model/report.ts";
import { firstLine } from "../../support/text.ts";

/** All that the overview keeps of one student, apart from their wrong answers. */
export interface StudentSummary {
  student: Student;
  link: string;
  /** The grade, so `null` until all is marked. */
  score: number | null;
  isUnmarked: boolean;
  groupScores: Map<string, { score: number | null; share: number }>;
  state: WorkState;
  adjustments: string[];
}

export type WorkState =
  | { kind: "perfect" | "graded" | "unbuilt" | "missing-file" }
  | { kind: "ungraded"; reason: string };

export function summarise(student: Student, report: Report, link: string): StudentSummary {
  const groupScores: StudentSummary["groupScores"] = new Map();
  for (const { name, score, maxScore, passed, total, rubric } of report.groups) {
    // A group that is worth nothing still goes well or badly.
    const share = maxScore > 0 ? (score ?? 0) / maxScore : rubric ? 1 : passed / Math.max(1, total);
    groupScores.set(name, { score, share });
  }
  const adjustments = describeAdjustments(report);
  const state = stateOf(report);
  const waits = report.score !== null && isUnmarked(report);
  return {
    student,
    link,
    score: waits ? null : report.score,
    isUnmarked: waits,
    groupScores,
    state,
    adjustments,
  };
}

function stateOf({ score, cases, unreadable }: Report): WorkState {
  if (score === null) {
    const failed = cases.find(({ status }) => status === "error");
    return {
      kind: "ungraded",
      reason: firstLine(failed?.message ?? unreadable?.message) || "The grader failed.",
    };
  }
  if (cases.length === 0) return { kind: "graded" };
  if (cases.every(({ bonus, status }) => bonus || status === "passed")) return { kind: "perfect" };
  // A case behind a gate says nothing of the work. The gate's own cases do.
  const required = cases.filter(({ bonus, kind }) => !bonus && kind !== "requires");
  // One part of the work, such as the student's own tests, can fail to build while the rest runs.
  const skipped = required.filter(({ status }) => status === "skipped");
  if (skipped.length === 0 || skipped.length * 2 < required.length) return { kind: "graded" };
  return { kind: skipped.some(({ kind }) => kind === "build") ? "unbuilt" : "missing-file" };
}
