// The work that a marker has open: one submission of a student or a team.
import type { CourseAssignment, Person } from "../../model/course.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import type { Served } from "../live/live-course.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { type RubricGroup, rubricGroupsOf } from "./in-force.ts";

/** An assignment that has something to mark. */
export interface Markable {
  assignment: CourseAssignment;
  served: Served;
  groups: RubricGroup[];
}

export interface Piece extends Markable {
  /** In a team, any member's. */
  student: StudentStatus;
  submissions: readonly StoredSubmission[];
  /** What the marker reads. It counted when their page was made, and another may count by now. */
  counted: StoredSubmission;
}

export async function markable(
  { live }: Services,
  assignment: CourseAssignment,
): Promise<Markable> {
  const served = await live.require(assignment);
  const groups = rubricGroupsOf(served.version.assignment);
  if (groups.length > 0) return { assignment, served, groups };
  throw new Refusal(
    404,
    `${assignment.name} has nothing to mark by hand.`,
    "Give it a group with a `rubric`.",
  );
}

export function pieceOfStudent({ live, statuses }: Services, of: Markable, id: string): Piece {
  const person = live.course.people.get(id);
  if (!person) throw new Refusal(404, "Nobody on the roster has this id.");
  const student = statuses.of({ assignment: of.assignment, person });
  const { submissions, counted } = student;
  if (counted) return { ...of, student, submissions, counted };
  throw new Refusal(
    404,
    "This student has submitted nothing, so there is nothing to mark.",
    "To give them a score, set it with an override.",
  );
}

export function pieceOfSubmission(services: Services, of: Markable, id: number): Piece {
  const { live, store, statuses } = services;
  const { assignment } = of;
  const stored = Number.isSafeInteger(id) ? store.submissions.get(id) : undefined;
  const owners: (Person | undefined)[] = [
    assignment.teams.byKey.get(stored?.team ?? "")?.members[0],
    live.course.people.get(stored?.person ?? ""),
  ];
  for (const person of owners) {
    const student = person && statuses.of({ assignment, person });
    const counted = student?.submissions.find((each) => each.id === id);
    if (student && counted) return { ...of, student, submissions: student.submissions, counted };
  }
  throw new Refusal(404, `Nobody on the roster has this submission of ${assignment.name}.`);
}
