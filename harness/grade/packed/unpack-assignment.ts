// An assignment that is graded away from its own folder: by the course server, or by a worker.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { writeWhole } from "../../host/write-whole.ts";
import type { Assignment } from "../../model/assignment.ts";
import { staysInside } from "../../model/files.ts";
import type { ReferenceDescription } from "../../model/reference.ts";
import { describeInFull } from "../../reference/describe-in-full.ts";
import { withAnswers } from "../../reference/with-answers.ts";
import { GraderError } from "../../support/errors.ts";
import { type PackedAssignment, packAssignment } from "./pack-assignment.ts";

/** Throws if the assignment or its reference is broken. */
export async function checkAndPack(
  assignment: Assignment,
): Promise<{ packed: PackedAssignment; reference?: ReferenceDescription }> {
  const reference = await withAnswers(assignment, (answers) => describeInFull(assignment, answers));
  return { packed: packAssignment(assignment, reference), reference };
}

/** Writes it into an empty folder, for this user's eyes alone, and loads it from there. */
export async function unpackAssignment(
  { files, yamlPath }: PackedAssignment,
  folder: string,
): Promise<Assignment> {
  const escaping = [yamlPath, ...files.keys()].find((path) => !staysInside(path));
  if (escaping !== undefined)
    throw new GraderError(`The assignment's path "${escaping}" leads out of its folder.`);
  for (const [path, entry] of files) {
    if (entry.kind === "file")
      writeWhole(join(folder, path), entry.bytes, entry.executable ? 0o700 : 0o600);
    else mkdirSync(join(folder, path), { recursive: true });
  }
  return loadAssignment(join(folder, yamlPath));
}
