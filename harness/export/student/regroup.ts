import { gatesOf } from "../../grade/gates.ts";
import type { Assignment, Case, Group } from "../../model/assignment.ts";
import { sumOf } from "../../support/collections.ts";
import { namer } from "../../support/text.ts";

type Layout = Pick<Assignment, "flat" | "groups">;

/**
 * The chosen cases in groups, each worth what it was. A generated case earns its points only when
 * every input passes, so its inputs become an all-or-nothing group.
 */
export function regroup({ flat, groups }: Layout, chosen: ReadonlyMap<Case, Case[]>): Layout {
  const isSplit = ({ needs }: Case): boolean => needs.compared.some(({ generate }) => generate);
  const groupName = namer(groups.map(({ name }) => name));
  const staysFlat = flat && ![...chosen.keys()].some(isSplit);

  const partsOf = (group: Group): Group[] => {
    const kept = group.cases.filter((each) => chosen.has(each));
    const caseName = namer(kept.map(({ name }) => name));
    const written = (each: Case): Case[] =>
      (chosen.get(each) ?? []).map((one, index) =>
        isSplit(each) ? { ...one, name: caseName(`${each.name} ${index + 1}`), points: 1 } : one,
      );
    const part = (cases: Case[], changes: Partial<Group> = {}): Group => ({
      ...group,
      points: group.points !== undefined || cases.some(isSplit) ? worthOf(cases, group) : undefined,
      cases: cases.flatMap(written),
      ...changes,
    });
    if (staysFlat || group.scoring !== "each") return [part(kept)];
    const whole = kept.filter((each) => !isSplit(each));
    // Once a flat suite has groups, only a group can be a bonus.
    const extra = whole.filter(({ bonus }) => flat && bonus);
    return [
      part(whole.filter((each) => !extra.includes(each))),
      ...(flat ? [part(extra, { name: groupName("bonus"), bonus: true })] : []),
      ...kept.filter(isSplit).map((each) => {
        const name = groupName(flat ? each.name : `${group.name}: ${each.name}`);
        return part([each], { name, scoring: "all", bonus: each.bonus });
      }),
    ];
  };

  const partsByName = new Map(
    groups.map((group) => [group.name, partsOf(group).filter(({ cases }) => cases.length > 0)]),
  );
  const parts = [...partsByName.values()].flat();
  const names = new Set(parts.map(({ name }) => name));
  // A gate may have become several groups. One that is withheld passes its own gates on.
  const exportedAs = (name: string): string[] =>
    (partsByName.get(name) ?? []).map((part) => part.name);
  const requiresOf = (part: Group): string[] =>
    part.requires.every((name) => exportedAs(name).length > 0)
      ? part.requires.flatMap(exportedAs)
      : gatesOf(part, { groups }).flatMap(({ name }) => exportedAs(name));
  return {
    flat: staysFlat,
    groups: parts.map((part) => ({
      ...part,
      restsOn: part.restsOn.filter((name) => names.has(name)),
      requires: requiresOf(part),
    })),
  };
}

function worthOf(some: readonly Case[], { points, cases }: Group): number {
  const weightOf = (list: readonly Case[]): number => sumOf(list, (each) => each.points);
  const worth =
    points === undefined ? weightOf(some) : points * (weightOf(some) / (weightOf(cases) || 1));
  // Scores have two decimals, so a third of a point needs no more than these.
  return Number(worth.toFixed(9));
}
