import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import { type PreparedFiles, prepareFiles } from "../prepare/prepare-files.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { type Sources, submittedSources } from "./source-files.ts";

/** The sources that `grade` would use. One damaged archive is a notice, and stops nothing. */
export async function readSources(
  assignment: Assignment,
  reading: Promise<Submission>,
): Promise<{ sources: Sources; prepared?: PreparedFiles }> {
  try {
    const prepared = prepareFiles(assignment, await reading);
    return { sources: await submittedSources(prepared), prepared };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { sources: { files: [], notices: [`It could not be read: ${messageOf(error)}`] } };
  }
}
