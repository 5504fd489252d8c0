// What must still be graded before there is a score, and the wait for it.
import { setTimeout as sleep } from "node:timers/promises";
import type { CourseAssignment } from "../model/course.ts";
import type { Report } from "../model/report.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { batchesOf } from "../support/collections.ts";
import { settledWithin } from "../support/concurrency.ts";
import { messageOf } from "../support/errors.ts";
import type { Served } from "./live/live-course.ts";
import { paced } from "./paced.ts";
import type { Services } from "./services.ts";
import { candidatesOf } from "./status/choose.ts";
import { finalReport, type Participant, type StudentStatus } from "./status/student-status.ts";

const lookAgainMs = 200;

/** Queues every submission that a score depends on, and that has no result under the current assignment. */
export function gradeWhatIsPending(
  services: Services,
  assignments: Iterable<CourseAssignment> = services.live.course.assignments.values(),
): Promise<void> {
  return queueInTurns(services, assignments).catch((error: unknown) =>
    services.log(messageOf(error)),
  );
}

/** The same for one student. */
export function gradeWhatCounts({ statuses, grading }: Services, participant: Participant): void {
  for (const each of candidatesIn(statuses.of(participant))) grading.gradeLater(each);
}

/** The status under the assignment as its files are now. It waits up to `waitMs` while that is pending. */
export async function settledStatus(
  services: Services,
  participant: Participant,
  waitMs: number,
): Promise<StudentStatus> {
  const { live, statuses, grading } = services;
  const end = performance.now() + waitMs;
  const settle = async (): Promise<true> => {
    for (;;) {
      await live.require(participant.assignment);
      const status = statuses.of(participant);
      if (status.outcome !== "pending" || performance.now() > end) return true;
      const reports = await Promise.all(
        candidatesIn(status).map((each) => grading.currentReportOf(each)),
      );
      const isPending = statuses.of(participant).outcome === "pending";
      // An outage gives a report that is not stored, and asking again would only repeat it.
      if (isPending && reports.some(({ report }) => report.status === "error")) return true;
      // Its free days depend on an earlier assignment that is being graded.
      if (isPending) await sleep(lookAgainMs, undefined, { ref: false });
    }
  };
  await settledWithin(settle(), waitMs);
  return statuses.of(participant);
}

/** The staff report with the marks and every adjustment. There is one where the status has totals. */
export function reportSoFar(
  { store, grading }: Services,
  { version }: Served,
  student: StudentStatus,
): Report | undefined {
  const { counted, totals } = student;
  if (!totals) return undefined;
  const report = counted ? store.results.reportOf(counted, version.digest) : version.blankReport;
  // A result that turned out to be damaged is in no queue yet.
  if (counted && !report) grading.gradeLater(counted);
  return report && finalReport(report, student);
}

function candidatesIn({ assignment, submissions, deadline }: StudentStatus): StoredSubmission[] {
  return candidatesOf({ submissions, deadline, counts: assignment.counts });
}

async function queueInTurns(
  services: Services,
  assignments: Iterable<CourseAssignment>,
): Promise<void> {
  const { live, statuses, grading } = services;
  const staff = [...live.course.people.values()].filter(({ role }) => role === "staff");
  for (const assignment of assignments) {
    if (grading.isStopped) return;
    const trials = staff.map((person) => statuses.of({ assignment, person }));
    const all = [...(await statuses.ofClass(assignment)), ...trials];
    for await (const batch of paced(batchesOf(all, 200))) {
      if (grading.isStopped) return;
      for (const each of batch.flatMap(candidatesIn)) grading.gradeLater(each);
    }
  }
}
