import type { Student } from "../../model/class.ts";
import type { Course, CourseAssignment } from "../../model/course.ts";
import type { Served } from "../live/live-course.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";

/** One assignment and its students, as they were at one moment. */
export interface Class {
  assignment: CourseAssignment;
  /** Absent for an assignment that has never loaded. All of its submissions are pending. */
  served?: Served;
  students: readonly StudentStatus[];
}

/** It reads any change to the assignment's files first. */
export async function classOf(services: Services, assignment: CourseAssignment): Promise<Class> {
  await services.live.require(assignment).catch(() => undefined);
  return currentClass(services, assignment);
}

/** The same, for what cannot be made without the assignment. */
export async function servedClassOf(
  services: Services,
  assignment: CourseAssignment,
): Promise<Required<Class>> {
  const required = await services.live.require(assignment);
  const { served = required, ...rest } = await currentClass(services, assignment);
  return { ...rest, served };
}

/** Every assignment's class. All have the same students in the same order. */
export async function allClasses(
  services: Services,
): Promise<{ course: Course; classes: Class[] }> {
  const { live } = services;
  for (;;) {
    await live.refreshAssignments();
    const { course } = live;
    const classes: Class[] = [];
    for await (const assignment of paced(course.assignments.values()))
      classes.push(await currentClass(services, assignment));
    if (course === live.course) return { course, classes };
  }
}

export function studentOf({ person: { id, name }, daysLate }: StudentStatus): Student {
  return { id, name, aliases: [], late: daysLate > 0 };
}

async function currentClass(
  { live, statuses }: Services,
  assignment: CourseAssignment,
): Promise<Class> {
  const students = await statuses.ofClass(assignment);
  return { assignment, served: live.current(assignment.key), students };
}
