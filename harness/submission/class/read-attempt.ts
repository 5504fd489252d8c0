import type { Student } from "../../model/class.ts";
import { UsageError } from "../../model/errors.ts";
import type { Submission } from "../../model/submission.ts";
import { showName } from "../entry-path.ts";
import { readFailure } from "../failures.ts";
import { Intake } from "../intake.ts";
import { type Expected, extensionOf, stemOf } from "../names.ts";
import { openArchives } from "../open-archives.ts";
import type { Attempt } from "./layouts/layout.ts";

export async function readAttempt(
  { student, label: path, work }: Attempt,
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
  return withExpectedName(
    { files, notices: [...(work.notices ?? []), ...notices] },
    student,
    expected,
  );
}

/** "jane.c" is graded as "sum.c", if that is the one file of its kind that the assignment names. */
function withExpectedName(
  submission: Submission,
  student: Student,
  expected: Expected,
): Submission {
  const [only] = submission.files;
  if (!only || submission.files.size > 1) return submission;
  const [path, entry] = only;
  const isOwnName = [student.id, student.name, ...student.aliases].some(
    (name) => simplified(name) === simplified(stemOf(path)),
  );
  const [wanted, ...others] = new Set(
    expected.names.filter((name) => extensionOf(name) === extensionOf(path)),
  );
  if (!isOwnName || !wanted || others.length > 0 || wanted === path) return submission;
  return {
    files: new Map([[wanted, entry]]),
    notices: [...submission.notices, `${showName(path)} was graded as ${wanted}.`],
  };
}

function simplified(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_.,-]/g, "");
}
