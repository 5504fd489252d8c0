import type { CourseAssignment } from "../../model/course.ts";
import type { AssignmentOverview } from "../../model/course-api.ts";
import { isoTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { classStatuses } from "./class-statuses.ts";

export interface CourseStatus {
  course: string;
  /** What is wrong with the course's files as they are now. */
  problems: string[];
  assignments: AssignmentSummary[];
}

export interface AssignmentSummary extends AssignmentOverview {
  counts: Record<"students" | "submitted" | "perfect" | "pending" | "notGraded", number>;
}

export interface AssignmentStatus extends AssignmentSummary {
  unusedOverrides: string[];
  /** What looks like a mistake in the course's files or the overrides. */
  notices: string[];
  students: StudentRow[];
}

export interface StudentRow {
  id: string;
  name: string;
  /** How the counted submission went. A late penalty does not change it. */
  status: StudentStatus["outcome"];
  submissions: number;
  timestamp: string | null;
  daysLate: number;
}

export async function courseStatus(services: Services): Promise<CourseStatus> {
  const { live } = services;
  await live.refreshAssignments();
  const assignments: AssignmentSummary[] = [];
  for (const assignment of live.course.assignments.values()) {
    const { name, due, pretest, scores, counts } = await assignmentStatus(services, assignment);
    assignments.push({ name, due, pretest, scores, counts });
  }
  return { course: live.course.name, problems: live.problems(), assignments };
}

/** It works for an assignment that has never loaded too: all of its submissions are pending. */
export async function assignmentStatus(
  services: Services,
  assignment: CourseAssignment,
): Promise<AssignmentStatus> {
  const { timezone } = services.live.course;
  const served = await services.live.require(assignment).catch(() => undefined);
  const students: StudentRow[] = [];
  const idle: string[] = [];
  for await (const student of classStatuses(services, assignment)) {
    const { person, submissions, counted, daysLate } = student;
    students.push({
      id: person.id,
      name: person.name,
      status: counted ? student.outcome : "not-submitted",
      submissions: submissions.length,
      timestamp: counted ? isoTime(counted.time, timezone) : null,
      daysLate,
    });
    if (!counted && served?.overrides.of(person).length && !student.totals)
      idle.push(
        `"${person.id}" submitted nothing, so only an override that sets their total has any effect.`,
      );
  }
  const having = (status: StudentRow["status"]): number =>
    students.filter((each) => each.status === status).length;
  const { name, due, pretest, scores } = assignment;
  return {
    name,
    due: due === undefined ? null : isoTime(due, timezone),
    pretest,
    scores,
    counts: {
      students: students.length,
      submitted: students.length - having("not-submitted"),
      perfect: having("passed"),
      pending: having("pending"),
      notGraded: having("error"),
    },
    unusedOverrides: [...(served?.overrides.unused(students) ?? []), ...idle],
    notices: [...services.live.course.notices, ...(served?.overrides.notices ?? [])],
    students,
  };
}
