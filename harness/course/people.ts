import type { Course, Person } from "../model/course.ts";
import type { Member } from "../store/lms/members.ts";
import { groupsOf } from "../support/collections.ts";
import type { CourseFiles } from "./load-course.ts";

/** The course with the people of its roster file and of its LMS. */
export function courseWith(files: CourseFiles, members: readonly Member[]): Course {
  const { roster, lti } = files;
  if (!lti) return files.withPeople(roster);
  const people = new Map(roster);
  const ours = members.filter(({ context }) => lti.contexts.includes(context));
  for (const memberships of groupsOf(ours, ({ person }) => person)) {
    const id = memberships[0].person;
    const written = roster.get(id);
    // The file is how an operator gets in, whatever the LMS says.
    if (written?.role === "staff") continue;
    const current = memberships.filter(({ hasLeft }) => !hasLeft);
    if (current.length > 0) people.set(id, personOf(id, written, current));
    else people.delete(id);
  }
  return files.withPeople(people);
}

function personOf(id: string, written: Person | undefined, memberships: readonly Member[]): Person {
  const names = [written?.name, ...memberships.map(({ name }) => name)];
  return {
    id,
    name: names.find((name) => name && name !== id) ?? id,
    role: memberships.some(({ role }) => role === "staff") ? "staff" : "student",
  };
}
