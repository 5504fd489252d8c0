// One person's submissions to one assignment, and which of them counts.
import { adjusted } from "../model/adjustments.ts";
import type { CourseAssignment, Person } from "../model/course.ts";
import type { Report } from "../model/report.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { messageOf } from "../support/errors.ts";
import { Deadline } from "./deadlines.ts";
import type { Served } from "./live/live-course.ts";
import { paced } from "./paced.ts";
import type { Services } from "./services.ts";

export interface Participant {
  assignment: CourseAssignment;
  person: Person;
}

export interface StudentStatus extends Participant {
  deadline: Deadline;
  /** The oldest first. */
  submissions: StoredSubmission[];
  /** The one that is graded. */
  counted?: StoredSubmission;
  daysLate: number;
}

export function studentStatusOf(
  { live, store }: Services,
  participant: Participant,
): StudentStatus {
  const { assignment, person } = participant;
  const deadline = new Deadline(assignment, person.id, live.course.timezone);
  const submissions = store.submissions.of(assignment.key, person.id);
  const counted = deadline.counted(submissions);
  const daysLate = counted ? deadline.daysLate(counted.time) : 0;
  return { assignment, person, deadline, submissions, counted, daysLate };
}

/** The counted submission's staff report, with the late policy and the overrides applied. */
export function finalReport(
  report: Report,
  { overrides }: Served,
  { person, deadline, counted }: StudentStatus,
): Report {
  const changes = overrides.of(person);
  const penalty = counted && deadline.penalty(counted.time);
  if (!penalty) return adjusted(report, changes);
  // A fixed group score is still late work. A change to the total has the last word.
  const toGroups = changes.filter(({ group }) => group !== undefined);
  const toTotal = changes.filter(({ group }) => group === undefined);
  return adjusted(report, [...toGroups, penalty, ...toTotal]);
}

/** The report of someone who submitted nothing. There is one only if an override sets their total. */
export function reportWithoutWork(served: Served, student: StudentStatus): Report | undefined {
  const report = finalReport(served.version.blankReport, served, student);
  return report.score === null ? undefined : report;
}

/** Queues everyone's counted submission that has no result under the current assignment. */
export function gradeWhatIsPending(
  services: Services,
  assignments: Iterable<CourseAssignment> = services.live.course.assignments.values(),
): void {
  queueInTurns(services, assignments).catch((error: unknown) => services.log(messageOf(error)));
}

async function queueInTurns(
  services: Services,
  assignments: Iterable<CourseAssignment>,
): Promise<void> {
  const { live, grading } = services;
  for (const assignment of assignments) {
    for await (const person of paced(live.course.people.values())) {
      if (grading.isStopped) return;
      const { counted } = studentStatusOf(services, { assignment, person });
      if (counted) grading.gradeLater(counted);
    }
  }
}
