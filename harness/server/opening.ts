// Before `opens`, an assignment does not exist for students.
import type { CourseAssignment, Person } from "../model/course.ts";
import type { Services } from "./services.ts";

export function assignmentsFor({ live, now }: Services, { role }: Person): CourseAssignment[] {
  const all = [...live.course.assignments.values()];
  return role === "staff" ? all : all.filter(({ opens = -Infinity }) => opens <= now());
}

/** The assignment that this person means by `name`. */
export function findFor(services: Services, person: Person, name: string): CourseAssignment {
  return services.live.find(name, assignmentsFor(services, person));
}
