// What belongs in each cell of a column, and how far it is from being there.
import type { Course, CourseAssignment, Person } from "../../../model/course.ts";
import type { Column } from "../../../store/lms/columns.ts";
import type { Delivery, Failure, Grade } from "../../../store/lms/deliveries.ts";
import type { Member } from "../../../store/lms/members.ts";
import { getOrMake } from "../../../support/collections.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { causes } from "./causes.ts";
import type { Needs } from "./needs.ts";

/** With "outdated", the LMS has or may have a grade, and there is no final one here. */
export type CellState = "sent" | "waiting" | "refused" | "outdated" | "no-grade" | "no-account";

export interface Cell {
  person: Person;
  student: StudentStatus;
  state: CellState;
  /** The LMS's id of the account. It is empty with "no-account". */
  sub: string;
  /** What the LMS should have. */
  grade?: Grade;
  delivery?: Delivery;
  /** Why this very grade was not taken, if it has been tried. */
  failure?: Failure;
}

export type DueCell = Cell & { grade: Grade };

const knownAccounts = new WeakMap<Course, Map<string, Member[]>>();

export function isReleased({ scores, opens = -Infinity }: CourseAssignment, now: number): boolean {
  return scores === "released" && opens <= now;
}

export function isDue(cell: Cell): cell is DueCell {
  return cell.state === "waiting" || cell.state === "refused";
}

export function isSameGrade(a: Grade, b: Grade): boolean {
  return a.score === b.score && a.maximum === b.maximum;
}

/** Whether the delivery is of this grade, and from after staff last had everything sent again. */
export function isAbout(delivery: Delivery, grade: Grade, { round }: Column): boolean {
  return delivery.round === round && isSameGrade(delivery.grade, grade);
}

/** Students who are only in another of the LMS's courses are left out. */
export function cellsOf(needs: Needs, column: Column, students: readonly StudentStatus[]): Cell[] {
  const accounts = accountsOf(needs);
  const deliveries = needs.store.lms.deliveries.of(column.id);
  const now = needs.now();
  const cells: Cell[] = [];
  for (const student of students) {
    const { person } = student;
    const own = accounts.get(person.id);
    if (!own) cells.push({ person, student, state: "no-account", sub: "" });
    for (const { issuer, context, sub } of own ?? []) {
      if (issuer === column.issuer && context === column.context)
        cells.push(cellOf(column, student, sub, deliveries.get(sub), now));
    }
  }
  return cells;
}

/** By person, the accounts that are students of one of the LMS's courses now. */
export function accountsOf({ live, store }: Needs): ReadonlyMap<string, readonly Member[]> {
  // There is a new course whenever the members change.
  return getOrMake(knownAccounts, live.course, () => {
    const accounts = new Map<string, Member[]>();
    for (const member of store.lms.members.all()) {
      const { role, hasLeft, context, person } = member;
      if (role === "student" && !hasLeft && live.course.lti?.contexts.includes(context))
        getOrMake(accounts, person, () => []).push(member);
    }
    return accounts;
  });
}

function cellOf(
  column: Column,
  student: StudentStatus,
  sub: string,
  delivery: Delivery | undefined,
  now: number,
): Cell {
  const { person } = student;
  const grade = finalGrade(student, now);
  if (!grade)
    return { person, student, state: delivery?.inLms ? "outdated" : "no-grade", sub, delivery };
  const tried = delivery && isAbout(delivery, grade, column) ? delivery : undefined;
  const failure = tried?.failure;
  const unsent = failure && causes[failure.cause].isRefusal ? "refused" : "waiting";
  const state = tried?.isTaken ? "sent" : unsent;
  return { person, student, state, sub, grade, delivery, failure };
}

// An LMS scales the score to its column, and so refuses a maximum of 0.
function finalGrade({ assignment, score, totals }: StudentStatus, now: number): Grade | undefined {
  if (!isReleased(assignment, now) || score === null || !totals?.maxScore) return undefined;
  return { score, maximum: totals.maxScore };
}
