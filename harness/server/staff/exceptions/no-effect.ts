// Why an extension or an override changes nothing.
import type { Adjustment, Totals } from "../../../model/report.ts";
import type { Exception } from "../../../store/exceptions.ts";
import type { Store } from "../../../store/open-store.ts";
import type { Served } from "../../live/live-course.ts";
import { finalReport, type StudentStatus } from "../../status/student-status.ts";

export function whyExtensionIsIdle(
  { person: { id }, team, deadline }: StudentStatus,
  content: Exception["content"],
  isReplaced: boolean,
): string | undefined {
  if (isReplaced) return `This extension of "${id}" is replaced by one from the pages.`;
  if (content.kind !== "extension" || content.due === deadline.due) return undefined;
  return `This extension of "${id}" has no effect, because the team "${team?.name}" has a later deadline.`;
}

/** An answer for each of the student's overrides. It follows them as they are applied. */
export function whyOverridesAreIdle(
  store: Store,
  { version }: Served,
  student: StudentStatus,
  overrides: readonly Adjustment[],
): (string | undefined)[] {
  const { person, counted, marks, penalty } = student;
  const result = counted ? store.results.totalsOf(counted, version.digest) : version.blankReport;
  const isToTotal = ({ group }: Adjustment): number => Number(group === undefined);
  const applied = penalty ? overrides.toSorted((a, b) => isToTotal(a) - isToTotal(b)) : overrides;
  return overrides.map((override) => {
    const { group } = override;
    const at = applied.indexOf(override);
    const idle = (cause: string): string =>
      `This override of "${person.id}" has no effect, because ${cause}.`;
    if (group !== undefined && !version.assignment.groups.some(({ name }) => name === group))
      return idle(`the assignment no longer has the group "${group}"`);
    const later = applied.slice(at + 1).filter(({ kind }) => kind === "set");
    if (later.some((each) => each.group === undefined)) return idle("another one sets the total");
    if (!result) return undefined;
    const before = finalReport<Totals>(result, { marks, adjustments: applied.slice(0, at) });
    const cause = missingScore(before, override);
    if (cause && !counted)
      return `"${person.id}" submitted nothing, so only an override that sets their total has any effect.`;
    if (cause) return idle(cause);
    if (later.some((each) => each.group === group)) return idle("a later one sets that group");
    if (group !== undefined && penalty?.amount === 100)
      return idle("the late penalty takes all of each group's score");
    return undefined;
  });
}

function missingScore({ score, groups }: Totals, { kind, group }: Adjustment): string | undefined {
  const advice = "Only an override that sets the total gives it a score";
  if (group === undefined)
    return kind === "add" && score === null ? `the work could not be graded. ${advice}` : undefined;
  const result = groups.find(({ name }) => name === group);
  if (result?.status === "unmarked")
    return kind === "set" ? undefined : `"${group}" is not marked yet. It will count once it is`;
  return typeof result?.score === "number"
    ? undefined
    : `"${group}" could not be graded. ${advice}`;
}
