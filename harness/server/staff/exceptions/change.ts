// Giving and removing extensions and overrides. Nothing here waits, so two requests never interleave.
import { isDeepStrictEqual } from "node:util";
import type { Person } from "../../../model/course.ts";
import type { Exception, StoredException } from "../../../store/exceptions.ts";
import type { Store } from "../../../store/open-store.ts";
import { sha256 } from "../../../support/digest.ts";
import { gradeWhatCounts } from "../../pending-work.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { membersWith } from "../../status/shared-work.ts";
import type { Participant, StudentStatus } from "../../status/student-status.ts";
import { type Fields, readExtension, readOverride, type Wanted } from "./read-form.ts";

/** A form that was not carried out. It is shown again with what was typed. */
export interface Draft {
  fields: Fields;
  refusal?: Refusal;
  warnings?: string[];
}

/** Carries out a form of the student's page, or gives it back. */
export function applyForm(
  services: Services,
  student: StudentStatus,
  staff: Person,
  fields: Fields,
): Draft | undefined {
  const { form } = fields;
  if (form === "remove" || form === "remove-for-team") {
    remove(services, student, staff, fields);
    return undefined;
  }
  if (form !== "extension" && form !== "override")
    throw new Refusal(400, "The form did not arrive whole.");
  try {
    return give(services, student, staff, fields, wantedIn(services, student, fields));
  } catch (error) {
    if (error instanceof Refusal) return { fields, refusal: error };
    throw error;
  }
}

/** A form carries this, which tells a second click from a second override that is meant. */
export function lastSeen({ exceptions }: Store, { assignment, person }: Participant): number {
  const all = exceptions.of(assignment.key);
  return Math.max(...membersWith(assignment, person).map(({ id }) => all.get(id)?.at(-1)?.id ?? 0));
}

/** What the button under these warnings sends. It confirms no other warnings. */
export function confirmationOf(warnings: readonly string[]): string {
  return sha256(warnings.join("\n")).slice(0, 16);
}

/** This one, and those that the same form gave to the rest of the team. */
export function givenTogether(
  { exceptions }: Store,
  { assignment, person }: Participant,
  stored: StoredException,
): StoredException[] {
  return membersWith(assignment, person).flatMap(({ id }) =>
    id === stored.person
      ? stored
      : (exceptions
          .inForce(assignment.key, id)
          .find((each) => each.time === stored.time && isAlike(each, stored)) ?? []),
  );
}

function wantedIn({ live }: Services, student: StudentStatus, fields: Fields): Wanted {
  const { name, key } = student.assignment;
  if (fields.form === "extension") return readExtension(fields, student, live.course.timezone);
  const served = live.current(key);
  if (!served) throw new Refusal(409, `${name} takes no override until its files are fixed.`);
  return readOverride(fields, served.version.assignment);
}

function give(
  services: Services,
  student: StudentStatus,
  staff: Person,
  fields: Fields,
  { content, reason, warnings: doubts }: Wanted,
): Draft | undefined {
  const { exceptions } = services.store;
  const { assignment, person } = student;
  const shared = { assignment: assignment.key, content, reason, staff: staff.id };
  const unseenOf = ({ id }: Person): StoredException[] =>
    exceptions.inForce(assignment.key, id).filter((each) => each.id > Number(fields.seen ?? 0));
  const people = (fields.team ? membersWith(assignment, person) : [person]).filter(
    (member) => !unseenOf(member).some((each) => isAlike(each, shared)),
  );
  if (people.length === 0) return undefined;
  const warnings = [
    ...doubts,
    ...people
      .filter((member) => unseenOf(member).length > 0)
      .map(({ name }) => `${name} was given an extension or an override after this page was made.`),
  ];
  if (warnings.length > 0 && fields.confirmed !== confirmationOf(warnings))
    return { fields, warnings };
  const time = services.now();
  exceptions.add(people.map(({ id }) => ({ ...shared, person: id, time })));
  if (content.kind === "extension") gradeWhatCounts(services, student);
  return undefined;
}

function remove(services: Services, student: StudentStatus, staff: Person, fields: Fields): void {
  const { store } = services;
  const own = store.exceptions.of(student.assignment.key).get(student.person.id);
  const stored = own?.find(({ id }) => String(id) === fields.exception);
  if (!stored) throw new Refusal(404, "This student has no such extension or override.");
  const all = fields.form === "remove" ? [stored] : givenTogether(store, student, stored);
  for (const each of all) store.exceptions.remove(each, staff.id, services.now());
  if (stored.content.kind === "extension") gradeWhatCounts(services, student);
}

function isAlike(a: Exception, b: Pick<Exception, "content" | "reason" | "staff">): boolean {
  return a.staff === b.staff && a.reason === b.reason && isDeepStrictEqual(a.content, b.content);
}
