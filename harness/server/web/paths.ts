import type { Pretest, SubmissionRecord } from "../../model/course-api.ts";

export const lmsPath = "/staff/lms";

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

export function isStaffPath(path: string): boolean {
  return /^\/staff($|[/?])/.test(path);
}

/** A URL's path and query. */
export function addressOf(url = ""): string | undefined {
  const parsed = URL.parse(url);
  return parsed ? parsed.pathname + parsed.search : undefined;
}

/** The path as a browser reads it, if it stays on this server. Browsers take "//" and "/\" for a host. */
export function ownPath(path: string | undefined): string | undefined {
  const origin = "http://own.invalid";
  const url = path?.startsWith("/") ? URL.parse(path, origin) : null;
  return url?.origin === origin && !url.pathname.startsWith("//") ? addressOf(url.href) : undefined;
}
