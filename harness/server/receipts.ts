// What a student is told about each of their submissions, on its arrival and later.
import { missingNotices } from "../compile/missing-file.ts";
import type { Receipt, SubmissionRecord } from "../model/course-api.ts";
import type { StoredSubmission, Upload } from "../store/submissions.ts";
import { getOrMake, remember } from "../support/collections.ts";
import { hintOf, messageOf } from "../support/errors.ts";
import { count } from "../support/text.ts";
import { isoTime } from "./deadlines.ts";
import type { AssignmentVersion } from "./live/assignment-version.ts";
import { paced } from "./paced.ts";
import type { Services } from "./services.ts";
import type { Participant } from "./status/student-status.ts";
import { knownToCount, lateCost, whyItCounts } from "./status/wording.ts";

// By the submission's digest. To find them, an archive must be opened.
const knownWarnings = new WeakMap<AssignmentVersion, Map<string, Promise<string[]>>>();

export async function receiptOf(
  services: Services,
  participant: Participant,
  stored: StoredSubmission,
  upload?: Upload,
): Promise<Receipt> {
  const ofContent = await contentWarnings(services, stored, upload);
  const warnings = [...lateWarnings(services, participant, stored), ...ofContent];
  return { ...recordOf(services, participant, stored), warnings };
}

/** Every receipt, the oldest first. */
export async function history(services: Services, participant: Participant): Promise<Receipt[]> {
  const receipts: Receipt[] = [];
  for await (const each of paced(services.statuses.of(participant).submissions))
    receipts.push(await receiptOf(services, participant, each));
  return receipts;
}

function recordOf(
  { live, store, statuses }: Services,
  participant: Participant,
  submission: StoredSubmission,
): SubmissionRecord {
  const work = statuses.shownTo(participant);
  const { people, timezone } = live.course;
  return {
    assignment: participant.assignment.name,
    timestamp: isoTime(submission.time, timezone),
    digest: submission.digest,
    files: store.submissions.listing(submission).map(({ path, size }) => ({ path, size })),
    daysLate: work.deadline.daysLate(submission.time),
    counts: submission.id === knownToCount(work)?.id,
    whichCounts: whyItCounts(work) ?? "",
    ...(work.team && { submittedBy: people.get(submission.person)?.name ?? "a former member" }),
  };
}

function lateWarnings(
  { statuses }: Services,
  participant: Participant,
  { time }: StoredSubmission,
): string[] {
  const work = statuses.shownTo(participant);
  const days = work.deadline.daysLate(time);
  if (days === 0) return [];
  const late = `This is ${count(days, "day")} late`;
  if (work.deadline.isTooLate(time))
    return [`${late}, which is past the last day. It is stored, and earns nothing.`];
  const cost = lateCost(work, time, statuses.freeDaysShownFor(participant));
  if (!cost) return [`${late}.`];
  return [
    participant.assignment.counts === "best"
      ? `${late}. If it is the best, it ${cost}.`
      : `${late}, which ${cost}.`,
  ];
}

// A receipt never waits for an assignment that is being read again.
async function contentWarnings(
  { live, store }: Services,
  stored: StoredSubmission,
  upload: Upload | undefined,
): Promise<string[]> {
  const version = live.current(stored.assignment)?.version;
  if (!version) return [];
  const known = getOrMake(knownWarnings, version, () => new Map<string, Promise<string[]>>());
  return remember(known, stored.digest, async () => {
    const files = upload ?? store.submissions.content(stored);
    try {
      const submission = await version.unpack(files);
      return [...submission.notices, ...missingNotices(version.assignment, submission)];
    } catch (error) {
      const advice = hintOf(error) ? ` ${hintOf(error)} Then submit again.` : "";
      return [`This cannot be graded as it is: ${messageOf(error)}.${advice}`];
    }
  });
}
