import { type Case, flatGroupName, type Group } from "../model/assignment.ts";
import { knownName } from "../yaml/known-name.ts";
import type { Located } from "../yaml/located.ts";
import type { AssignmentFolder } from "./assignment-folder.ts";
import { type CaseReaders, readerOf } from "./case-reader.ts";
import { refuseUnusedFactor } from "./limits.ts";
import { refuseRubricGroup, resolveRubricGroup } from "./rubric.ts";
import type { WrittenAssignment, WrittenCase, WrittenGroup } from "./schema/assignment.ts";
import { inherit, rootSettings, type Settings } from "./settings.ts";
import { withUniqueNames } from "./unique-names.ts";

/** The groups and their cases, with every inherited key applied. */
export function resolveGroups(
  written: Located<WrittenAssignment>,
  folder: AssignmentFolder,
  readers: CaseReaders,
): Group[] {
  const root = rootSettings(written, folder);
  const groups = readGroups(written, inherit(root, written), readers);
  if (root.afterGroups.length === 0) return groups;
  for (const finish of root.afterGroups) finish(groups);
  for (const each of groups.flatMap(({ cases }) => cases)) {
    each.needs = readerOf(readers, { [each.task.kind]: true }).needs(each.task);
  }
  return groups;
}

function readGroups(
  written: Located<WrittenAssignment>,
  settings: Settings,
  readers: CaseReaders,
): Group[] {
  const [groups, cases] = [written.get("groups"), written.get("cases")];
  if (groups && cases) {
    throw cases.error("there are both `groups` and `cases`", "Move these cases into a group.");
  }
  if (cases) {
    const flat = {
      name: flatGroupName,
      place: cases.place,
      bonus: false,
      restsOn: [],
      requires: [],
    };
    return [{ ...flat, scoring: "each", cases: resolveCases(cases, settings, readers, false) }];
  }
  if (!groups) throw written.error("there are no cases", "Add a `cases:` or a `groups:` list.");
  const resolved = withUniqueNames(
    groups.items().map((group) => resolveGroup(group, settings, readers, groups.value)),
    "group",
  );
  refuseCycles(groups.items());
  return resolved;
}

function refuseCycles(groups: readonly Located<WrittenGroup>[]): void {
  const byName = new Map(groups.map((group) => [group.value.name, group]));
  const cleared = new Set<string>();
  const visit = (name: string, before: string[]): void => {
    if (cleared.has(name)) return;
    const path = [...before, name];
    for (const next of byName.get(name)?.get("requires")?.items() ?? []) {
      if (path.includes(next.value)) {
        const others = path.slice(path.indexOf(next.value)).map((each) => `"${each}"`);
        const cycle = `"${name}" requires ${others.join(", which requires ")}`;
        throw next.error(
          `\`requires\` makes a cycle: ${cycle}`,
          "No group in a cycle can ever run. Remove one of these.",
        );
      }
      visit(next.value, path);
    }
    cleared.add(name);
  };
  for (const name of byName.keys()) visit(name, []);
}

function resolveGroup(
  written: Located<WrittenGroup>,
  outer: Settings,
  readers: CaseReaders,
  all: readonly WrittenGroup[],
): Group {
  if (written.value.rubric) return resolveRubricGroup(written, outer.feedback);
  const { name, points, scoring = "each", bonus = false } = written.value;
  const writtenCases = written.get("cases");
  if (!writtenCases) {
    const hint = "Add a `cases:` list, or a `rubric:` to mark it by hand.";
    throw written.error(`"${name}" has no cases`, hint);
  }
  for (const item of writtenCases.items()) {
    const hint = "Put it in a group of its own, with `bonus: true`.";
    if (item.value.bonus) throw item.error("a case in a group cannot be a bonus by itself", hint);
  }
  const cases = resolveCases(writtenCases, inherit(outer, written), readers, bonus);
  if (points && cases.every((each) => each.points === 0)) {
    const hint = "Give at least one case a weight above 0.";
    throw written.error(`nobody can earn the points of "${name}"`, hint);
  }
  const names = all.map((group) => group.name);
  const groupsAt = (key: "restsOn" | "requires"): string[] =>
    (written.get(key)?.items() ?? []).map((other) => {
      refuseRubricGroup(other, key, all);
      return knownName(other, names, "group");
    });
  const [restsOn, requires] = [groupsAt("restsOn"), groupsAt("requires")];
  return { name, place: written.place, points, scoring, bonus, restsOn, requires, cases };
}

function resolveCases(
  written: Located<WrittenCase[]>,
  outer: Settings,
  readers: CaseReaders,
  bonus: boolean,
): Case[] {
  const cases = written.items().map((item, index): Case => {
    const settings = inherit(outer, item);
    const reader = readerOf(readers, item.value);
    const task = reader.resolve(item, settings);
    const needs = reader.needs(task);
    refuseUnusedFactor(item, needs);
    return {
      name: item.value.name ?? `case ${index + 1}`,
      place: item.place,
      points: item.value.points ?? 1,
      bonus: bonus || item.value.bonus === true,
      feedback: settings.feedback,
      tip: settings.tip,
      task,
      needs,
    };
  });
  return withUniqueNames(cases, "case");
}
