import type { Participant } from "../status/student-status.ts";

export type Query = Record<string, string | number | undefined>;

export const courseSheetPath = "/staff/grades";

/** Parameters that are absent or empty are left out. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value = ""]) =>
    value === "" ? [] : [[key, String(value)] as [string, string]],
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

// An id is any text, and a browser would take ".." out of a path.
export function studentPath(id: string): string {
  return withQuery("/staff/student", { id });
}

/** The page of one student's work on one assignment, or a page under it. */
export function workPath(
  { assignment, person }: Participant,
  page: "" | "/source" | "/changes" | "/download" = "",
  query: Query = {},
): string {
  return withQuery(`/staff/student${page}`, {
    id: person.id,
    assignment: assignment.name,
    ...query,
  });
}
