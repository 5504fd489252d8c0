// Where one person stands in one assignment.
import { adjusted } from "../model/adjustments.ts";
import type { CourseAssignment, Person } from "../model/course.ts";
import type { Report } from "../model/report.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { Deadline } from "./deadlines.ts";
import type { Served } from "./live-course.ts";
import type { Services } from "./services.ts";

export interface Standing {
  person: Person;
  deadline: Deadline;
  /** The oldest first. */
  submissions: StoredSubmission[];
  /** The one that is graded. */
  counted?: StoredSubmission;
  daysLate: number;
}

export function standingOf(
  { live, store }: Services,
  assignment: CourseAssignment,
  person: Person,
): Standing {
  const deadline = new Deadline(assignment, person.id, live.course.timezone);
  const submissions = store.submissions.of(assignment.key, person.id);
  const counted = deadline.counted(submissions);
  return {
    person,
    deadline,
    submissions,
    counted,
    daysLate: counted ? deadline.daysLate(counted.time) : 0,
  };
}

/** The counted submission's staff report, with the late policy and the overrides applied. */
export function finalReport(
  report: Report,
  { overrides }: Served,
  { person, deadline, counted }: Standing,
): Report {
  const changes = overrides.of(person);
  const penalty = counted && deadline.penalty(counted.time);
  if (!penalty) return adjusted(report, changes);
  // A mended group score is still late work. A change to the total has the last word.
  const toGroups = changes.filter(({ group }) => group !== undefined);
  const toTotal = changes.filter(({ group }) => group === undefined);
  return adjusted(report, [...toGroups, penalty, ...toTotal]);
}

/** Queues everyone's counted submission that has no result under the current assignment. */
export function gradeWhatIsPending(services: Services): void {
  const { assignments, people } = services.live.course;
  for (const assignment of assignments.values()) {
    for (const person of people.values()) {
      const { counted } = standingOf(services, assignment, person);
      if (counted) services.grading.gradeLater(counted);
    }
  }
}
