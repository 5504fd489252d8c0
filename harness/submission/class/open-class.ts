import { basename } from "node:path";
import type { ClassDownload } from "../../model/class.ts";
import { idNotices } from "../../model/ids.ts";
import { byCodeUnits } from "../../support/collections.ts";
import { GraderError, UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { showName } from "../entry-path.ts";
import { readFailure } from "../failures.ts";
import { type Expected, expectedOf, stemOf } from "../names.ts";
import type { ReadOptions } from "../read-submission.ts";
import { chooseAttempts } from "./choose-attempts.ts";
import { readAttempt } from "./read-attempt.ts";
import { sortClass } from "./sort-class.ts";
import { openSource } from "./sources/open-source.ts";
import { classLimits, classTooLarge, type Source, type Stray } from "./sources/source.ts";

/** Opens a folder or an archive that holds a class's work, in any of the known layouts. */
export async function openClass(
  path: string,
  { expected, skip = [], assignmentText }: ReadOptions & { assignmentText?: string },
): Promise<ClassDownload> {
  let source: Source | undefined;
  try {
    source = await openSource(path, skip);
    return await downloadOf(path, source, expectedOf(expected, assignmentText));
  } catch (error) {
    source?.close();
    throw readFailure(path, error);
  }
}

async function downloadOf(
  path: string,
  source: Source,
  expected: Expected,
): Promise<ClassDownload> {
  const name = stemOf(basename(path));
  const sorting = await sortClass(source.items, { kind: source.kind, name, expected });
  const { layout, attempts: chosen, notices, strays: unused } = chooseAttempts(sorting);
  const strays = [...source.strays, ...unused];
  if (chosen.length === 0) throw noStudents(path, strays);
  if (chosen.length > classLimits.students)
    throw classTooLarge(path, count(classLimits.students, "student"));
  let isOpen = true;
  return {
    layout,
    entries: chosen
      .sort((a, b) => byCodeUnits(a.student.id, b.student.id))
      .map((attempt) => ({
        student: attempt.student,
        team: attempt.team,
        async read() {
          // The descriptor's number may be another file's by now.
          if (!isOpen) throw new GraderError("the class was read after it was closed");
          return readAttempt(attempt, expected);
        },
      })),
    strays,
    notices: [...notices, ...idNotices(chosen.map(({ student }) => student.id))],
    async close() {
      if (isOpen) source.close();
      isOpen = false;
    },
  };
}

function noStudents(file: string, [first]: readonly Stray[]): UsageError {
  const example = first ? ` (${showName(first.path)} was ignored: ${first.reason})` : "";
  return new UsageError(`no student's work was found${example}`, {
    place: { file },
    hint: "A class is an LMS's download, or holds one folder, archive or file for each student. To grade one submission, use casegrade test.",
  });
}
