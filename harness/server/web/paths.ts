export function assignmentPath(name: string): string {
  return `/assignments/${encodeURIComponent(name)}`;
}

export function submissionPath({
  assignment,
  timestamp,
}: {
  assignment: string;
  timestamp: string;
}): string {
  return `${assignmentPath(assignment)}/submissions/${encodeURIComponent(timestamp)}`;
}

export function staffPath(name: string): string {
  return `/staff${assignmentPath(name)}`;
}

// An id is any text, and a browser would take ".." out of a path.
export function staffReportPath(name: string, id: string): string {
  return `${staffPath(name)}/report?student=${encodeURIComponent(id)}`;
}
