import type { Submission } from "../../model/submission.ts";
import { UsageError } from "../../support/errors.ts";
import { openArchives } from "../archives/open-archives.ts";
import { showName } from "../entry-path.ts";
import { readFailure } from "../failures.ts";
import { Intake } from "../intake.ts";
import type { Expected } from "../names.ts";
import type { Attempt } from "./layouts/layout.ts";

export async function readAttempt(
  { label: path, work }: Attempt,
  expected: Expected,
): Promise<Submission> {
  const label = showName(path);
  if (work.kind === "unreadable") {
    throw new UsageError(work.cause, { place: { file: label }, hint: work.hint });
  }
  const intake = new Intake(label);
  try {
    for (const { item, at } of work.parts) item.addTo(intake, at);
  } catch (error) {
    throw readFailure(label, error);
  }
  const uploads = work.oldestFirst ? work.parts.map(({ at }) => at) : undefined;
  const { files, notices } = await openArchives(intake.finish(), { label, expected, uploads });
  return { files, notices: [...(work.notices ?? []), ...notices] };
}
