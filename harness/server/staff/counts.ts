import { getOrMake } from "../../support/collections.ts";
import type { StudentStatus } from "../status/student-status.ts";

export type Counts = Record<
  "students" | "submitted" | "perfect" | "pending" | "unmarked" | "notGraded",
  number
>;

const known = new WeakMap<readonly StudentStatus[], Counts>();

export function countsOf(students: readonly StudentStatus[]): Counts {
  return getOrMake(known, students, () => {
    const counts = { submitted: 0, perfect: 0, pending: 0, unmarked: 0, notGraded: 0 };
    for (const student of students) {
      if (student.counted) counts.submitted++;
      if (isPerfect(student)) counts.perfect++;
      else if (student.outcome === "pending") counts.pending++;
      else if (student.outcome === "unmarked") counts.unmarked++;
      else if (student.outcome === "error") counts.notGraded++;
    }
    return { students: students.length, ...counts };
  });
}

/**
 * Every required case passed, and every required rubric has its full points. Full points that staff
 * have set, where no case ran, are not that.
 */
export function isPerfect({ outcome, counted, totals }: StudentStatus): boolean {
  return (
    outcome === "passed" &&
    counted !== undefined &&
    !totals?.groups.some(
      ({ status, rubric, bonus, score, maxScore }) =>
        status === "error" || (rubric && !bonus && (score ?? 0) < maxScore),
    )
  );
}
