import { assignmentPath, staffPath } from "../web/paths.ts";

/** The query goes in order, without the parameters that are absent. */
export function markingPath(
  name: string,
  query: Record<string, string | number | undefined> = {},
  action = "",
): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${encodeURIComponent(value)}`,
  );
  return `${staffPath(name)}/mark${action}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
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
