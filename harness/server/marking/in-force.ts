// Which stored marking is a student's, and how much of it gives a score.
import type { Assignment, Group, RubricItem } from "../../model/assignment.ts";
import { type GroupMark, marked } from "../../model/marks.ts";
import type { GroupResult } from "../../model/report.ts";
import { totalsOf } from "../../model/scoring.ts";
import type { Comment, GroupMarking, Marking } from "../../store/marks-types.ts";
import type { Store } from "../../store/open-store.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { getOrMake } from "../../support/collections.ts";

export type RubricGroup = Group & { rubric: RubricItem[] };

export interface Versions {
  submissions: readonly StoredSubmission[];
  counted?: StoredSubmission;
}

const rubricGroups = new WeakMap<Assignment, RubricGroup[]>();

export function rubricGroupsOf(assignment: Assignment): RubricGroup[] {
  return getOrMake(rubricGroups, assignment, () =>
    assignment.groups.filter((group): group is RubricGroup => group.rubric !== undefined),
  );
}

/** The finished one on the submission that counts, or else the one that was changed last. */
export function markingOf(
  { marks }: Pick<Store, "marks">,
  { submissions, counted }: Versions,
): Marking | undefined {
  if (!counted) return undefined;
  const all = marks.of(counted.assignment);
  let latest = all.get(counted.id);
  if (latest?.groups.length && latest.groups.every(({ isDone }) => isDone)) return latest;
  for (const { id } of submissions) {
    const each = all.get(id);
    if (each && each.sequence > (latest?.sequence ?? -1)) latest = each;
  }
  return latest;
}

/** The submission that was marked, if its files are not those that count now. */
export function otherVersionOf(
  marking: Marking | undefined,
  { submissions, counted }: Versions,
): StoredSubmission | undefined {
  const given = submissions.find(({ id }) => id === marking?.submission);
  return given?.digest === counted?.digest ? undefined : given;
}

/** A draft gives no score. Nor does a group with a tick that the rubric can no longer value. */
export function marksInForce(
  marking: Marking | undefined,
  groups: readonly RubricGroup[],
): Map<string, GroupMarking> {
  const marks = new Map<string, GroupMarking>();
  for (const group of groups) {
    const mark = groupIn(marking, group.name);
    if (mark.isDone && lostItems(mark, group).length === 0) marks.set(group.name, mark);
  }
  return marks;
}

export function groupIn(marking: Pick<Marking, "groups"> | undefined, name: string): GroupMarking {
  return marking?.groups.find((each) => each.name === name) ?? { name, ticked: [], isDone: false };
}

/** What is ticked, and no longer in the rubric. */
export function lostItems({ ticked }: GroupMarking, { rubric }: RubricGroup): string[] {
  return ticked.filter((item) => !rubric.some(({ name }) => name === item));
}

/** What was marked under a name that no rubric has now. */
export function lostGroups(
  marking: Marking | undefined,
  groups: readonly RubricGroup[],
): GroupMarking[] {
  return marking?.groups.filter((mark) => !groups.some(({ name }) => name === mark.name)) ?? [];
}

/** The groups' results under these marks. It needs no automatic result. */
export function scoredGroups(
  groups: readonly RubricGroup[],
  marks: ReadonlyMap<string, GroupMark>,
): GroupResult[] {
  return marked(totalsOf(groups.map((group) => ({ ...group, cases: [] }))), marks).groups;
}

/** The same files that were handed in again are the same version. */
export function commentsOnVersion(
  comments: readonly Comment[],
  { digest }: StoredSubmission,
  { submissions }: Versions,
): Comment[] {
  const same = new Set(submissions.filter((each) => each.digest === digest).map(({ id }) => id));
  return comments.filter(({ submission }) => same.has(submission));
}
