import type { CourseAssignment, CourseLimits } from "../model/course.ts";
import type { Receipt } from "../model/course-api.ts";
import { type FileEntry, parentsOf } from "../model/files.ts";
import { formatSize } from "../model/limits.ts";
import type { StoredSubmission, Upload } from "../store/submissions.ts";
import { entryPathOf, showName } from "../submission/entry-path.ts";
import { count } from "../support/text.ts";
import { isoTime } from "./deadlines.ts";
import { gradeWhatCounts } from "./pending-work.ts";
import { receiptOf } from "./receipts.ts";
import { Refusal } from "./refusal.ts";
import type { Services } from "./services.ts";
import type { Participant } from "./status/student-status.ts";

/** Stores what it is given, whatever is missing from it: submitting is also the student's backup. */
export async function submit(
  services: Services,
  participant: Participant,
  files: readonly [path: string, FileEntry][],
  time: number,
): Promise<Receipt> {
  const { live, store, statuses } = services;
  const { assignment, person } = participant;
  const upload = checkedUpload(files, live.course.limits, store.submissions.bytesUsedBy(person.id));
  const { team } = statuses.of(participant);
  const stored = store.submissions.add(assignment.key, person.id, time, upload, team?.key);
  await store.submissions.flush();
  gradeWhatCounts(services, participant);
  return receiptOf(services, participant, stored, upload);
}

/** `timestamp` is "latest", one from the history, or as much of its start as tells it apart. */
export function findSubmission(
  services: Services,
  participant: Participant,
  timestamp: string,
): StoredSubmission {
  const { assignment, submissions: all } = services.statuses.of(participant);
  const latest = all.at(-1);
  if (!latest) throw nothingSubmitted(assignment);
  if (timestamp === "latest") return latest;
  const start = timestamp.replace(/^(\S{10}) /, "$1T");
  const instant = /(Z|[-+]\d\d:\d\d)$/.test(start) ? Date.parse(start) : undefined;
  const matches = all.filter(
    ({ time }) =>
      time === instant || isoTime(time, services.live.course.timezone).startsWith(start),
  );
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const problem = `${match ? "More than one" : "No"} submission of ${assignment.name} has the timestamp "${timestamp}".`;
  throw new Refusal(404, problem, `See them with: casegrade get --list ${assignment.name}`);
}

export function nothingSubmitted({ name }: CourseAssignment): Refusal {
  const hint = `Submit first: casegrade submit ${name} FILES…`;
  return new Refusal(404, `You have no submission for ${name} yet.`, hint);
}

export function uploadTooLarge({ upload }: CourseLimits): Refusal {
  return new Refusal(
    413,
    `A submission may have at most ${formatSize(upload)}.`,
    "Leave out what can be built again.",
  );
}

export function tooManyFiles({ files }: CourseLimits): Refusal {
  return new Refusal(413, `A submission may have at most ${count(files, "file")}.`);
}

function checkedUpload(
  files: readonly [string, FileEntry][],
  limits: CourseLimits,
  bytesUsed: number,
): Upload {
  if (files.length === 0) throw new Refusal(400, "There are no files to submit.");
  if (files.length > limits.files) throw tooManyFiles(limits);
  const size = files.reduce((total, [, { bytes }]) => total + bytes.length, 0);
  if (size > limits.upload) throw uploadTooLarge(limits);
  if (bytesUsed + size > limits.storage) {
    throw new Refusal(
      413,
      `All your submissions together may have at most ${formatSize(limits.storage)}.`,
      "Ask the staff for more room.",
    );
  }
  const upload = new Map<string, FileEntry>();
  const refuse = (name: string, problem: string): Refusal =>
    new Refusal(400, `${showName(name)} cannot be submitted: ${problem}.`);
  for (const [name, entry] of files) {
    const checked = entryPathOf(name);
    if ("problem" in checked) throw refuse(name, checked.problem);
    if (upload.has(checked.path)) throw refuse(name, "two files have this name");
    upload.set(checked.path, entry);
  }
  const clash = [...upload.keys()].flatMap(parentsOf).find((folder) => upload.has(folder));
  if (clash !== undefined) throw refuse(clash, "a file and a folder have this name");
  return upload;
}
