import { type Assignment, casesOf } from "../model/assignment.ts";
import { UsageError } from "../support/errors.ts";

export function requireCases(assignment: Assignment, hint: string): void {
  if (casesOf(assignment).length > 0) return;
  throw new UsageError("every group is marked by hand, so there is no case to export", {
    place: { file: assignment.file },
    hint,
  });
}
