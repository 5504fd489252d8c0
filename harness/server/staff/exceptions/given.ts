// One student's extensions and overrides, from the files and from the pages.
import { dirname, relative } from "node:path";
import type { Course, Person } from "../../../model/course.ts";
import type { Exception, StoredException } from "../../../store/exceptions.ts";
import { getOrMake } from "../../../support/collections.ts";
import type { Place } from "../../../support/errors.ts";
import { readableTime } from "../../deadlines.ts";
import type { Services } from "../../services.ts";
import { ownExtension } from "../../status/shared-work.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { whyExtensionIsIdle, whyOverridesAreIdle } from "./no-effect.ts";

export interface Given {
  content: Exception["content"];
  /** An extension in course.yaml has none. */
  reason?: string;
  /** It has a `place` if it is from a file, and is `stored` if it is from the pages. */
  place?: Place;
  stored?: StoredException;
  /** A sentence that names the student. */
  noEffect?: string;
}

const none: readonly Given[] = [];
const known = new WeakMap<StudentStatus, readonly Given[]>();

/** The extensions and then the overrides, each in the order in which they apply. */
export function givenTo(services: Services, student: StudentStatus): readonly Given[] {
  // Most have none. In a team, a student's own extension need not be the one that applies.
  if (!student.extension && !student.team && student.adjustments.length === 0) return none;
  return getOrMake(known, student, () => {
    const { assignment, person } = student;
    const stored = services.store.exceptions.inForce(assignment.key, person.id);
    const all = [...extensionsOf(student, stored), ...overridesOf(services, student, stored)];
    return all.length > 0 ? all : none;
  });
}

/** "overrides.yaml, line 3", or "On the pages, by Ann Lee, 2027-10-27 09:00 EDT" */
export function sourceText(
  course: Course,
  { place, stored }: Pick<Given, "place" | "stored">,
): string {
  if (stored) return `On the pages, ${byWhom(course, stored.staff, stored.time)}`;
  const file = relative(dirname(course.files[0] ?? ""), place?.file ?? "");
  return place?.line ? `${file}, line ${place.line}` : file;
}

/** The member of the team whose extension this student has, without as long a one of their own. */
export function extendedBy({ live, store }: Services, student: StudentStatus): Person | undefined {
  const { assignment, person, extension } = student;
  const isOwn = ownExtension(store, assignment, person)?.due === extension?.due;
  return extension && !isOwn ? live.course.people.get(extension.person) : undefined;
}

export function byWhom({ people, timezone }: Course, staff: string, time: number): string {
  return `by ${people.get(staff)?.name ?? staff}, ${readableTime(time, timezone)}`;
}

function extensionsOf(student: StudentStatus, inForce: readonly StoredException[]): Given[] {
  const { assignment, person } = student;
  const written = assignment.extensions.get(person.id);
  const all: Given[] = inForce
    .filter(({ content }) => content.kind === "extension")
    .map((stored) => ({ content: stored.content, reason: stored.reason, stored }));
  if (written)
    all.unshift({ content: { kind: "extension", due: written.due }, place: written.place });
  return all.map((each) => ({
    ...each,
    noEffect: whyExtensionIsIdle(student, each.content, each !== all.at(-1)),
  }));
}

function overridesOf(
  services: Services,
  student: StudentStatus,
  inForce: readonly StoredException[],
): Given[] {
  const served = services.live.current(student.assignment.key);
  const inFile = (served?.overrides.writtenFor(student.person) ?? []).map(
    ({ adjustment: { reason, ...content }, place }) => ({ content, reason, place }),
  );
  const onPages = inForce.flatMap((stored) => {
    const { content, reason } = stored;
    return content.kind === "extension" ? [] : { content, reason, stored };
  });
  const all = [...inFile, ...onPages];
  if (!served || all.length === 0) return all;
  const overrides = all.map(({ content, reason }) => ({ ...content, reason }));
  const reasons = whyOverridesAreIdle(services.store, served, student, overrides);
  return all.map((each, at) => ({ ...each, noEffect: reasons[at] }));
}
