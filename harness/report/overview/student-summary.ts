import { describeAdjustment } from "../../model/adjustments.ts";
import type { Student } from "../../model/class.ts";
import type { Report } from "../../model/report.ts";
import { firstLine } from "../../support/text.ts";

/** All that the overview keeps of one student, apart from their wrong answers. */
export interface StudentSummary {
  student: Student;
  link: string;
  score: number | null;
  groupScores: Map<string, { score: number | null; share: number }>;
  state: WorkState;
  adjustments: string[];
}

export type WorkState =
  | { kind: "perfect" | "graded" | "unbuilt" | "missing-file" }
  | { kind: "ungraded"; reason: string };

export function summarise(student: Student, report: Report, link: string): StudentSummary {
  const groupScores: StudentSummary["groupScores"] = new Map();
  for (const { name, score, maxScore, passed, total } of report.groups) {
    // A group that is worth nothing still goes well or badly.
    const share = maxScore > 0 ? (score ?? 0) / maxScore : passed / Math.max(1, total);
    groupScores.set(name, { score, share });
  }
  const adjustments = (report.adjustments ?? []).map(describeAdjustment);
  const state = stateOf(report);
  return { student, link, score: report.score, groupScores, state, adjustments };
}

function stateOf({ score, cases }: Report): WorkState {
  if (score === null) {
    const failed = cases.find(({ status }) => status === "error");
    return { kind: "ungraded", reason: firstLine(failed?.message) || "The grader failed." };
  }
  if (cases.every(({ bonus, status }) => bonus || status === "passed")) return { kind: "perfect" };
  // A case behind a gate says nothing of the work. The gate's own cases do.
  const required = cases.filter(({ bonus, kind }) => !bonus && kind !== "requires");
  // One part of the work, such as the student's own tests, can fail to build while the rest runs.
  const skipped = required.filter(({ status }) => status === "skipped");
  if (skipped.length === 0 || skipped.length * 2 < required.length) return { kind: "graded" };
  return { kind: skipped.some(({ kind }) => kind === "build") ? "unbuilt" : "missing-file" };
}
