import type { Pretest, SubmissionRecord } from "../../model/course-api.ts";

export function assignmentPath(name: string): string {
  return `/assignments/${encodeURIComponent(name)}`;
}

export function submissionPath({ assignment, timestamp }: SubmissionRecord | Pretest): string {
  return `${assignmentPath(assignment)}/submissions/${encodeURIComponent(timestamp)}`;
}

export function staffPath(name: string): string {
  return `/staff${assignmentPath(name)}`;
}

// An id is any text, and a browser would take ".." out of a path.
export function staffReportPath(name: string, id: string): string {
  return `${staffPath(name)}/report?student=${encodeURIComponent(id)}`;
}
