// How far the marking of a class is. A team is one entry.
import type { CourseAssignment } from "../../model/course.ts";
import type { Marking } from "../../store/marks-types.ts";
import type { Store } from "../../store/open-store.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { getOrMake } from "../../support/collections.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import {
  groupIn,
  lostGroups,
  lostItems,
  markingOf,
  otherVersionOf,
  type RubricGroup,
  rubricGroupsOf,
} from "./in-force.ts";

/** From the most finished to the least. */
export const states = [
  "marked",
  "overridden",
  "other-version",
  "rubric-changed",
  "started",
  "unmarked",
] as const;

export type MarkingState = (typeof states)[number];

export interface QueueEntry {
  /** In a team, its first member who needs the marks. */
  student: StudentStatus;
  counted: StoredSubmission;
  /** The id of the first submission. It stays when another comes to count, and tells no name. */
  key: number;
  marking?: Marking;
  state: MarkingState;
}

export interface Queue {
  /** In the roster's order. */
  entries: readonly QueueEntry[];
  counts: Record<MarkingState, number>;
}

// A status, and a class's list of them, is the same object until it changes.
const entries = new WeakMap<StudentStatus, QueueEntry>();
const queues = new WeakMap<readonly StudentStatus[], Queue>();

/** There is none for an assignment without a rubric. */
export async function queueOf(
  { live, store, statuses }: Services,
  assignment: CourseAssignment,
): Promise<Queue | undefined> {
  const students = await statuses.ofClass(assignment);
  const served = live.current(assignment.key);
  const groups = served ? rubricGroupsOf(served.version.assignment) : [];
  if (groups.length === 0) return undefined;
  return getOrMake(queues, students, () => {
    const byKey = new Map<number, QueueEntry>();
    for (const student of students) {
      const { counted } = student;
      if (!counted) continue;
      const entry = getOrMake(entries, student, () => entryOf(store, groups, student, counted));
      // An override is one member's, and the others still need their marks.
      const known = byKey.get(entry.key);
      if (!known || states.indexOf(entry.state) > states.indexOf(known.state))
        byKey.set(entry.key, entry);
    }
    const counts = Object.fromEntries(states.map((state) => [state, 0])) as Queue["counts"];
    for (const { state } of byKey.values()) counts[state]++;
    return { entries: [...byKey.values()], counts };
  });
}

export function needsMarker(state: MarkingState): boolean {
  return state !== "marked" && state !== "overridden";
}

export function keyOf({ submissions }: Pick<StudentStatus, "submissions">): number {
  return submissions[0]?.id ?? 0;
}

/** Whether an override sets this group or the total, so that marks make no difference. */
export function isOverridden({ adjustments }: StudentStatus, name: string): boolean {
  return adjustments.some(({ kind, group = name }) => kind === "set" && group === name);
}

function entryOf(
  store: Store,
  groups: readonly RubricGroup[],
  student: StudentStatus,
  counted: StoredSubmission,
): QueueEntry {
  const marking = markingOf(store, student);
  const state = stateOf(groups, student, marking);
  return { student, counted, key: keyOf(student), marking, state };
}

function stateOf(
  groups: readonly RubricGroup[],
  student: StudentStatus,
  marking: Marking | undefined,
): MarkingState {
  const open = groups.filter(({ name }) => !student.marks.has(name));
  if (open.every(({ name }) => isOverridden(student, name))) {
    if (student.marks.size > 0 && otherVersionOf(marking, student)) return "other-version";
    return open.length === 0 ? "marked" : "overridden";
  }
  if (!marking) return "unmarked";
  const hasLost =
    lostGroups(marking, groups).length > 0 ||
    open.some((group) => lostItems(groupIn(marking, group.name), group).length > 0);
  return hasLost ? "rubric-changed" : "started";
}
