// Groups that staff mark by hand. The server does this for every student, so it needs only totals.

import { sumOf } from "../support/collections.ts";
import type { RubricItem } from "./assignment.ts";
import { sumOfPoints } from "./points.ts";
import type { GroupResult, MarkAdjustment, Totals } from "./report.ts";

/** What a marker decided for one student's group. With nothing ticked, it is still a mark. */
export interface GroupMark {
  /** The items' names. One that the rubric no longer has counts for nothing. */
  ticked: readonly string[];
  adjustment?: MarkAdjustment;
}

/** Whether `score` is only the points so far. `unmarked` can be 0, so never test its truth. */
export function isUnmarked({ unmarked }: Pick<Totals, "unmarked">): boolean {
  return unmarked !== undefined;
}

/** The report with these marks, by group. Apply them before any adjustments. */
export function marked<T extends Totals>(report: T, marks: ReadonlyMap<string, GroupMark>): T {
  let result = report;
  for (const group of report.groups) {
    const mark = marks.get(group.name);
    if (mark && group.rubric) result = withGroup(result, markedGroup(group, group.rubric, mark));
  }
  return result;
}

/** The points with nothing ticked. A rubric that only gives points starts at 0. */
export function startingPoints(rubric: readonly RubricItem[], points: number): number {
  const onlyGives =
    rubric.some((item) => item.points > 0) && rubric.every((item) => item.points >= 0);
  return onlyGives ? 0 : points;
}

/** The report with this result in place of the group of that name, and the total to match. */
export function withGroup<T extends Totals>(report: T, group: GroupResult): T {
  const before = report.groups.find(({ name }) => name === group.name);
  const groups = report.groups.map((each) => (each === before ? group : each));
  // A total that staff have set already stands for the groups that were unmarked.
  if (before?.status === "unmarked" && !isUnmarked(report)) return { ...report, groups };
  const gain = hundredths(group.score ?? 0) - hundredths(before?.score ?? 0);
  const score = report.score === null ? null : Math.max(0, hundredths(report.score) + gain) / 100;
  const result = { ...report, score, groups };
  if (!isUnmarked(report)) return result;
  const unmarked = unmarkedPoints(groups);
  return unmarked === undefined ? asFinal(result) : Object.assign(result, { unmarked });
}

/** The report, with nothing left that waits for a mark. */
export function asFinal<T extends Totals>(report: T): T {
  const { unmarked: _, ...rest } = report;
  return rest as T;
}

/** What the groups that wait for a mark are worth. `undefined` if there are none. */
export function unmarkedPoints(groups: readonly GroupResult[]): number | undefined {
  const waiting = groups.filter(({ status }) => status === "unmarked");
  if (waiting.length === 0) return undefined;
  return sumOfPoints(waiting.map(({ maxScore }) => maxScore));
}

/** The marks that `marked` has put into these groups. */
export function marksIn(groups: readonly GroupResult[]): Map<string, GroupMark> {
  const marks = new Map<string, GroupMark>();
  for (const { name, rubric = [], mark } of groups) {
    const ticked = rubric.filter((item) => item.ticked).map((item) => item.name);
    if (mark) marks.set(name, { ticked, adjustment: mark.adjustment });
  }
  return marks;
}

function markedGroup(
  group: GroupResult,
  items: readonly RubricItem[],
  { ticked, adjustment }: GroupMark,
): GroupResult {
  const rubric = items.map(({ name, points }) => ({ name, points, ticked: ticked.includes(name) }));
  const start = hundredths(startingPoints(items, group.maxScore));
  const change = sumOf(rubric, (item) => (item.ticked ? hundredths(item.points) : 0));
  const held = Math.max(0, Math.min(start + change, hundredths(group.maxScore)));
  const score = Math.max(0, held + hundredths(adjustment?.points ?? 0)) / 100;
  // Field by field, as students get this, and a stored mark may hold more.
  const mark = adjustment
    ? { score, adjustment: { points: adjustment.points, reason: adjustment.reason } }
    : { score };
  return { ...group, status: "marked", score, rubric, mark };
}

function hundredths(points: number): number {
  return Math.round(points * 100);
}
