import { type Query, withQuery } from "../staff/paths.ts";
import { assignmentPath, staffPath } from "../web/paths.ts";

export function markingPath(name: string, query: Query = {}, action = ""): string {
  return withQuery(`${staffPath(name)}/mark${action}`, query);
}

/** With names hidden, the work is named by its submission. */
export function piecePath(
  name: string,
  { student, counted }: { student: { person: { id: string } }; counted: { id: number } },
  hidesNames: boolean,
): string {
  return markingPath(name, hidesNames ? { work: counted.id } : { student: student.person.id });
}

export function namesQuery(hidesNames: boolean): { names?: "hidden" } {
  return hidesNames ? { names: "hidden" } : {};
}

export function marksPath(name: string): string {
  return `${assignmentPath(name)}/marks`;
}
