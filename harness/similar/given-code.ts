import { isWithin } from "../host/paths.ts";
import { statInputFile } from "../host/read-input-file.ts";
import type { Assignment } from "../model/assignment.ts";
import { readSubmission } from "../submission/read-submission.ts";
import { UsageError } from "../support/errors.ts";
import { type Sources, sourcesOf } from "./source-files.ts";

/** The code that everyone had: the starter and the provided files. */
export async function givenCode({
  file,
  provided,
  starter,
}: Pick<Assignment, "file" | "provided" | "starter">): Promise<Sources> {
  const given = await sourcesOf(provided, () => true);
  if (!starter) return given;
  const { path, place } = starter;
  statInputFile(path, place);
  if (isWithin(file, path)) {
    const hint = "Keep the starter code in a folder of its own, or your solution counts as given.";
    throw new UsageError("this folder holds the assignment itself", { place, hint });
  }
  const { files } = await readSubmission(path, { expected: [] });
  const own = await sourcesOf(files, () => true);
  if (own.files.length + own.notices.length === 0)
    own.notices.push("the starter has no source in a language that can be compared.");
  return { files: [...own.files, ...given.files], notices: [...own.notices, ...given.notices] };
}
