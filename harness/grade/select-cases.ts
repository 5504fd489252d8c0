import { type Assignment, type Case, casesOf, type Group } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { nearest } from "../model/nearest.ts";

/** The part of an assignment whose "group/case" names hold `text`, in any letter case. */
export function selectCases(assignment: Assignment, text: string): Assignment {
  const wanted = text.toLowerCase();
  const groups = assignment.groups
    .map((group) => {
      const prefix = assignment.flat ? "" : `${group.name}/`;
      const cases = group.cases.filter(({ name }) =>
        (prefix + name).toLowerCase().includes(wanted),
      );
      return narrowed(group, cases);
    })
    .filter(({ cases }) => cases.length > 0);
  if (groups.length > 0) return { ...assignment, groups };
  const names = [...assignment.groups, ...casesOf(assignment)].map(({ name }) => name);
  const guess = nearest(text, names);
  throw new UsageError(`no case or group of ${assignment.name} matches "${text}"`, {
    hint: guess ? `Did you mean "${guess}"?` : "Give a part of a case's or a group's name.",
  });
}

/** The group with only these cases, which are worth what they were worth before. */
function narrowed(group: Group, cases: Case[]): Group {
  if (!group.points || cases.length === group.cases.length) return { ...group, cases };
  const weight = (some: Case[]): number => some.reduce((total, { points }) => total + points, 0);
  return { ...group, cases, points: (group.points * weight(cases)) / weight(group.cases) };
}
