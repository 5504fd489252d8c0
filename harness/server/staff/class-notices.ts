// What staff have asked for and has no effect, and work that is not where they may expect it.
import { getOrMake, groupsOf } from "../../support/collections.ts";
import { count } from "../../support/text.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import type { Class } from "./class-of.ts";
import { givenTo, sourceText } from "./exceptions/given.ts";

export interface ClassNotices {
  unusedOverrides: string[];
  notices: string[];
}

const known = new WeakMap<readonly StudentStatus[], ClassNotices>();
// A guess at each mistyped id compares it with the whole roster, so it is not made for every result.
const knownStrays = new WeakMap<object, WeakMap<object, string[]>>();

export async function classNotices(services: Services, theClass: Class): Promise<ClassNotices> {
  const { served, students } = theClass;
  const kept = known.get(students);
  if (kept) return kept;
  const { course } = services.live;
  const unusedOverrides = [...strayOverrides(services, theClass)];
  const notices = [...course.notices, ...(served?.overrides.notices ?? [])];
  const add = (kind: string, text: string): unknown =>
    (kind === "extension" ? notices : unusedOverrides).push(text);
  for await (const student of paced(students)) {
    for (const given of givenTo(services, student)) {
      if (given.noEffect)
        add(given.content.kind, `${sourceText(course, given)}: ${given.noEffect}`);
    }
    notices.push(...movedWork(services, student));
  }
  const { exceptions } = services.store;
  for (const id of exceptions.of(theClass.assignment.key).keys()) {
    if (course.people.get(id)?.role === "student") continue;
    for (const stored of exceptions.inForce(theClass.assignment.key, id)) {
      const { kind } = stored.content;
      add(
        kind,
        `${sourceText(course, { stored })}: "${id}" is no longer a student on the roster, so this ${kind === "extension" ? kind : "override"} has no effect.`,
      );
    }
  }
  // Each member of a team gives the same notice about it.
  const found = { unusedOverrides, notices: [...new Set(notices)] };
  known.set(students, found);
  return found;
}

/** Work stays with the team for which it was handed in, wherever its author goes. */
export function movedWork({ live, store }: Services, student: StudentStatus): string[] {
  const { assignment, person, team, submissions, counted } = student;
  if (assignment.teams.byKey.size === 0) return [];
  const leftBehind = store.submissions
    .of(assignment.key, person.id)
    .filter((each) => !submissions.includes(each));
  const notices = groupsOf(leftBehind, (each) => each.team ?? "").map((versions) => {
    const former = assignment.teams.byKey.get(versions[0].team ?? "")?.name;
    return `"${person.id}" handed in ${count(versions.length, "version")} for the team "${former}", and ${team ? `is now in "${team.name}"` : "now works alone"}. That work stays with "${former}", and does not count for "${person.id}".`;
  });
  if (team && counted && !live.course.people.has(counted.person))
    notices.push(
      `The work that counts for the team "${team.name}" was handed in by "${counted.person}", who is no longer on the roster.`,
    );
  return notices;
}

function strayOverrides({ live }: Services, { served, students }: Class): string[] {
  if (!served) return [];
  const ofCourse = getOrMake(knownStrays, live.course, () => new WeakMap<object, string[]>());
  return getOrMake(ofCourse, served.overrides, () =>
    served.overrides.unused(students.map(({ person }) => person)),
  );
}
