// The answers of the staff's API.
import type { CourseAssignment } from "../../model/course.ts";
import type { AssignmentOverview } from "../../model/course-api.ts";
import { getOrMake } from "../../support/collections.ts";
import { isoTime } from "../deadlines.ts";
import { diskProblems } from "../full-disk.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { classNotices } from "./class-notices.ts";
import { allClasses, type Class, classOf } from "./class-of.ts";
import { type Counts, countsOf } from "./counts.ts";

export interface CourseStatus {
  course: string;
  /** What is wrong with the course's files as they are now, or with its disk. */
  problems: string[];
  assignments: AssignmentSummary[];
}

export interface AssignmentSummary extends AssignmentOverview {
  counts: Counts;
}

export interface AssignmentStatus extends AssignmentSummary {
  /** While there are any, the scores can be those of the last good version. */
  problems: string[];
  unusedOverrides: string[];
  /** What else looks like a mistake, or has no effect. */
  notices: string[];
  students: StudentRow[];
}

export interface StudentRow {
  id: string;
  name: string;
  /** How the counted submission went. A late penalty does not change it. */
  status: StudentStatus["outcome"];
  /** The final grade, as in grades.csv. With "not-submitted", it is a total that staff have set. */
  score: number | null;
  team: string | null;
  submissions: number;
  timestamp: string | null;
  daysLate: number;
}

// Writing a time in its zone is slow.
const knownRows = new WeakMap<StudentStatus, StudentRow>();

export async function courseStatus(services: Services): Promise<CourseStatus> {
  const { course, classes } = await allClasses(services);
  const assignments = classes.map((each) => summaryOf(each, course.timezone));
  return { course: course.name, problems: problemsOf(services), assignments };
}

export async function assignmentStatus(
  services: Services,
  assignment: CourseAssignment,
): Promise<AssignmentStatus> {
  const theClass = await classOf(services, assignment);
  const { timezone } = services.live.course;
  const students: StudentRow[] = [];
  for await (const student of paced(theClass.students))
    students.push(getOrMake(knownRows, student, () => rowOf(student, timezone)));
  return {
    ...summaryOf(theClass, timezone),
    problems: problemsOf(services),
    ...(await classNotices(services, theClass)),
    students,
  };
}

function problemsOf({ live, store }: Services): string[] {
  return [...diskProblems(store.disk), ...live.problems()];
}

function summaryOf({ assignment, students }: Class, zone: string): AssignmentSummary {
  const { name, due, pretest, scores } = assignment;
  const counts = countsOf(students);
  return { name, due: due === undefined ? null : isoTime(due, zone), pretest, scores, counts };
}

function rowOf(student: StudentStatus, zone: string): StudentRow {
  const { person, outcome, score, team, submissions, counted, daysLate } = student;
  return {
    id: person.id,
    name: person.name,
    status: counted ? outcome : "not-submitted",
    score,
    team: team?.name ?? null,
    submissions: submissions.length,
    timestamp: counted ? isoTime(counted.time, zone) : null,
    daysLate,
  };
}
