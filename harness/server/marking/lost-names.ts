// Marks under names that the rubric no longer has, and how staff settle them for everyone at once.
import type { Person } from "../../model/course.ts";
import type { GroupMarking, Marking } from "../../store/marks-types.ts";
import { getOrMake } from "../../support/collections.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { groupIn, lostGroups, lostItems, type RubricGroup } from "./in-force.ts";
import type { Markable } from "./piece.ts";
import type { Queue } from "./queue.ts";

/** An item of a group, or without `item`, the group itself. */
export interface LostName {
  group: string;
  item?: string;
}

const known = new WeakMap<Queue, (LostName & { uses: number })[]>();

export function lostNamesIn(
  queue: Queue,
  groups: readonly RubricGroup[],
): (LostName & { uses: number })[] {
  return getOrMake(known, queue, () => {
    const all = new Map<string, LostName & { uses: number }>();
    for (const { marking } of queue.entries) {
      for (const lost of marking ? lostNamesOf(marking, groups) : [])
        getOrMake(all, JSON.stringify(lost), () => ({ ...lost, uses: 0 })).uses++;
    }
    return [...all.values()];
  });
}

export function lostNamesOf(
  marking: Marking | undefined,
  groups: readonly RubricGroup[],
): LostName[] {
  return [
    ...lostGroups(marking, groups).map(({ name }) => ({ group: name })),
    ...groups.flatMap((group) =>
      lostItems(groupIn(marking, group.name), group).map((item) => ({ group: group.name, item })),
    ),
  ];
}

/** The names to which this one can be carried over. */
export function namesFor({ group, item }: LostName, groups: readonly RubricGroup[]): string[] {
  const named = item === undefined ? groups : groups.find(({ name }) => name === group)?.rubric;
  return named?.map(({ name }) => name) ?? [];
}

/** Without `to`, the name is dropped. Gives the number of markings that changed. */
export async function carryOver(
  { store, now }: Services,
  { assignment, groups }: Markable,
  staff: Person,
  lost: LostName,
  to?: string,
): Promise<number> {
  const having = [...store.marks.of(assignment.key).values()].filter((marking) =>
    lostNamesOf(marking, groups).some(
      ({ group, item }) => group === lost.group && item === lost.item,
    ),
  );
  if (having.length === 0 || (to !== undefined && !namesFor(lost, groups).includes(to)))
    throw new Refusal(
      409,
      "The rubric or the marks have changed since that page was made, so nothing was done.",
      "Open the marking queue again.",
    );
  await store.marks.saveAll(
    assignment.key,
    { staff: staff.id, time: now() },
    { kind: "carried", ...lost, to },
    having.map((marking) => ({ ...marking, groups: carried(marking, lost, to) })),
  );
  return having.length;
}

function carried(marking: Marking, { group, item }: LostName, to?: string): GroupMarking[] {
  const old = groupIn(marking, group);
  const others = marking.groups.filter((each) => each !== old);
  if (item !== undefined) {
    const ticked = old.ticked.flatMap((each) => (each === item ? (to ?? []) : each));
    return [...others, { ...old, ticked: [...new Set(ticked)] }];
  }
  // Work that was marked again under the new name keeps those marks.
  const isTaken = others.some(({ name }) => name === to);
  return to === undefined || isTaken ? others : [...others, { ...old, name: to }];
}
