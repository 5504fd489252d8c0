// How the return of grades stands. These are the answers of the staff's API, and what the pages show.
import type { CourseAssignment } from "../../../model/course.ts";
import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { Cause, Delivery, Grade } from "../../../store/lms/deliveries.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { count } from "../../../support/text.ts";
import { isoTime } from "../../deadlines.ts";
import { paced } from "../../paced.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { causes } from "./causes.ts";
import { accountsOf, type Cell, type CellState, isReleased } from "./cells.ts";
import type { ColumnInUse } from "./grade-return.ts";
import { type Tally, tallyOf } from "./tally.ts";

export interface LmsStatus {
  courses: LmsCourseStatus[];
  /** The students who are in none of the LMS's courses. */
  withoutAccount: { id: string; name: string }[];
}

export interface LmsCourseStatus {
  issuer: string;
  context: string;
  title: string;
  /** Why its columns could not be listed. */
  problem: string | null;
  /** The released assignments whose grades have nowhere to go. */
  withoutColumn: string[];
  columns: ColumnStatus[];
}

export interface ColumnStatus {
  id: number;
  assignment: string;
  /** Its name in the LMS. It is empty until the LMS has listed it. */
  label: string;
  isReleased: boolean;
  counts: Record<CellState, number>;
  /** Something is refused, has waited long, or is in the LMS and should not be. */
  needsAttention: boolean;
  notices: string[];
  failures: FailureStatus[];
}

/** The grades of a column that failed for one cause. */
export interface FailureStatus {
  cause: Cause;
  state: "waiting" | "refused";
  count: number;
  examples: string[];
  explanation: string;
  /** What the LMS last said. */
  message: string;
  since: string;
  /** `null`: it is due. */
  nextTry: string | null;
}

export interface CellStatus {
  id: string;
  name: string;
  state: CellState;
  /** What the LMS should have. */
  grade: Grade | null;
  /** The last grade that the LMS took, or may have taken. */
  inLms: NonNullable<Delivery["inLms"]> | null;
  /** Why there is no grade, or why the LMS does not have it. */
  reason: string | null;
}

const longWaitMs = 10 * 60_000;
const longestTitle = 200;

const withoutGrade: Partial<Record<StudentStatus["outcome"], string>> = {
  pending: "The work is being graded.",
  unmarked: "The work is not marked yet.",
  error: "The work could not be graded.",
  "not-submitted": "Nothing was submitted.",
};

/** With an assignment, the others are left out. */
export async function lmsCoursesStatus(
  services: Services,
  only?: CourseAssignment,
): Promise<LmsCourseStatus[]> {
  const { live, rosters, gradeReturn, now } = services;
  const isWanted = ({ key }: CourseAssignment): boolean => !only || key === only.key;
  const inUse = gradeReturn.columnsInUse();
  const courses: LmsCourseStatus[] = [];
  for (const sources of rosters.places()) {
    const [{ issuer, context }] = sources;
    const own = inUse.filter(
      ({ column }) => column.issuer === issuer && column.context === context,
    );
    const columns: ColumnStatus[] = [];
    const withoutColumn: string[] = [];
    for await (const assignment of paced([...live.course.assignments.values()].filter(isWanted))) {
      const found = own.filter((each) => each.assignment.key === assignment.key);
      if (found.length === 0 && isReleased(assignment, now())) withoutColumn.push(assignment.name);
      for (const each of found) columns.push(await columnStatus(services, each));
    }
    const problem = sources.flatMap((each) => gradeReturn.listingProblem(each) ?? [])[0] ?? null;
    courses.push({ issuer, context, title: titleOf(sources[0]), problem, withoutColumn, columns });
  }
  return courses;
}

export async function lmsStatus(services: Services): Promise<LmsStatus> {
  const courses = await lmsCoursesStatus(services);
  const accounts = accountsOf(services);
  const withoutAccount = [...services.live.course.people.values()]
    .filter(({ id, role }) => role === "student" && !accounts.has(id))
    .map(({ id, name }) => ({ id, name }));
  return { courses, withoutAccount };
}

export async function columnStatus(services: Services, inUse: ColumnInUse): Promise<ColumnStatus> {
  const { live, gradeReturn, now } = services;
  const { column, assignment } = inUse;
  const tally = await tallyOf(services, inUse);
  const { counts, failures, lastinglyOutdated } = tally;
  const timeOf = (time: number): string => isoTime(time, live.course.timezone);
  const isHeldUp = live.problemWith(assignment) !== undefined && counts.waiting > 0;
  const isSlow = failures.some(({ since }) => now() - since > longWaitMs);
  return {
    id: column.id,
    assignment: assignment.name,
    label: column.label,
    isReleased: isReleased(assignment, now()),
    counts,
    needsAttention: counts.refused + lastinglyOutdated > 0 || isSlow || isHeldUp,
    notices: noticesOf(services, inUse, tally, isHeldUp),
    failures: failures.map(({ cause, count, examples, message, since }) => {
      const nextTry = gradeReturn.nextTry(inUse, cause);
      return {
        cause,
        state: causes[cause].isRefusal ? "refused" : "waiting",
        count,
        examples: examples.map(({ name }) => name),
        explanation: causes[cause].explanation,
        message,
        since: timeOf(since),
        nextTry: nextTry === undefined ? null : timeOf(nextTry),
      };
    }),
  };
}

export function cellStatus(cell: Cell, now: number): CellStatus {
  const { person, state, grade = null, delivery } = cell;
  const inLms = delivery?.inLms ?? null;
  return { id: person.id, name: person.name, state, grade, inLms, reason: reasonOf(cell, now) };
}

export function titleOf({ title, context }: LmsCourse): string {
  return harmlessLine((title || context).slice(0, longestTitle));
}

function reasonOf({ state, grade, failure, student }: Cell, now: number): string | null {
  if (state === "no-account") return "They are a student in none of the LMS's courses.";
  if (grade) return failure?.message ?? null;
  if (student.assignment.scores === "held") return "The scores are held.";
  if (!isReleased(student.assignment, now)) return "The assignment is not open yet.";
  return withoutGrade[student.outcome] ?? "The assignment is worth 0 points.";
}

function noticesOf(
  { gradeReturn, store }: Services,
  inUse: ColumnInUse,
  { counts, failures, aboveMaximum, hasNoMaximum }: Tally,
  isHeldUp: boolean,
): string[] {
  const untried = failures.reduce(
    (rest, each) => rest - each.count,
    counts.waiting + counts.refused,
  );
  return [
    isHeldUp && "Nothing is sent until the course's files are fixed, as the grades may be wrong.",
    counts.waiting > 0 && store.disk.isFull && "Nothing is sent until the server's disk has room.",
    untried > 0 &&
      gradeReturn.nextTry(inUse) !== undefined &&
      `Until the LMS takes grades again, ${count(untried, "more waits", "more wait")} untried.`,
    counts.outdated > 0 &&
      `The LMS still has a grade for ${count(counts.outdated, "student")} with no final, released grade here. casegrade never erases one: it stays until there is a new one. If you clear it in the LMS, say so on the column's page.`,
    aboveMaximum > 0 &&
      `${count(aboveMaximum, "score is", "scores are")} above the maximum. Canvas keeps such a score, but Moodle stores the maximum.`,
    hasNoMaximum && "The assignment is worth 0 points, so it has no grade that an LMS would take.",
  ].filter((each) => each !== false);
}
