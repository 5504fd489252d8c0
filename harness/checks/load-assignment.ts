import { readAssignment } from "../assignment/read-assignment.ts";
import type { Assignment } from "../model/assignment.ts";
import { kinds } from "./kinds.ts";

/** Reads and checks an assignment: a YAML file, or a folder that holds `assignment.yaml`. */
export function loadAssignment(path: string): Promise<Assignment> {
  return readAssignment(path, kinds);
}
