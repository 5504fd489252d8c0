import { type Assignment, type Case, casesOf, type Group } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import { sumOf } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { didYouMean } from "../support/nearest.ts";

/**
 * The part of an assignment whose "group/case" names hold `text`, in any letter case. A student can
 * ask only by the names that they may see, or a hidden case's name and result would come out.
 */
export function selectCases(
  assignment: Assignment,
  text: string,
  view: Report["view"] = "staff",
): Assignment {
  const wanted = text.toLowerCase();
  const isCounted = ({ feedback }: Case | Group): boolean =>
    view === "staff" || feedback !== "none";
  const nameOf = ({ name, feedback }: Case): string =>
    view === "staff" || feedback === "full" ? name : "";
  const known = assignment.groups.filter((group) =>
    group.rubric ? isCounted(group) : group.cases.some(isCounted),
  );
  const groups = known
    .map((group) => {
      const prefix = assignment.flat ? "" : `${group.name}/`;
      const cases = group.cases.filter(
        (each) => isCounted(each) && (prefix + nameOf(each)).toLowerCase().includes(wanted),
      );
      return narrowed(group, cases);
    })
    .filter(({ name, cases, rubric }) =>
      rubric ? `${name}/`.toLowerCase().includes(wanted) : cases.length > 0,
    );
  if (groups.length > 0) return { ...assignment, groups };
  const names = [
    ...known.map(({ name }) => name),
    ...casesOf(assignment).map(nameOf).filter(Boolean),
  ];
  throw new UsageError(`no case or group of ${assignment.name} matches "${text}"`, {
    hint: didYouMean(text, names) ?? "Give a part of a case's or a group's name.",
  });
}

/** The group with only these cases, which are worth what they were worth before. */
function narrowed(group: Group, cases: Case[]): Group {
  if (!group.points || cases.length === group.cases.length) return { ...group, cases };
  const weight = (some: Case[]): number => sumOf(some, ({ points }) => points);
  return { ...group, cases, points: (group.points * weight(cases)) / weight(group.cases) };
}
