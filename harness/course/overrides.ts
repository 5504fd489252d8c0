import { adjusted } from "../model/adjustments.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Student } from "../model/class.ts";
import { isShortenedId } from "../model/ids.ts";
import type { Adjustment } from "../model/report.ts";
import { totalsOf } from "../model/scoring.ts";
import { getOrMake } from "../support/collections.ts";
import { formatPlace, type Place } from "../support/errors.ts";
import { didYouMean } from "../support/nearest.ts";
import { count } from "../support/text.ts";
import { checkTree } from "../yaml/check-tree.ts";
import { knownName } from "../yaml/known-name.ts";
import { Located } from "../yaml/located.ts";
import { readYamlText } from "../yaml/read-yaml-text.ts";
import { overridesSchema, type WrittenOverride } from "./overrides-schema.ts";

interface Override {
  student: string;
  place: Place;
  adjustment: Adjustment & { kind: "set" | "add" };
}

// A guess at an id compares it with the whole class.
const mostGuesses = 10;

/** Staff's changes to scores. They live in a file of their own, so no regrade can lose them. */
export class Overrides {
  private readonly byStudent = new Map<string, Override[]>();

  constructor(
    private readonly all: readonly Override[] = [],
    /** A line about each amount that looks like a mistake. It is applied all the same. */
    readonly notices: readonly string[] = [],
  ) {
    for (const each of all) getOrMake(this.byStudent, keyOf(each.student), () => []).push(each);
  }

  of(student: Pick<Student, "id">): Adjustment[] {
    return this.writtenFor(student).map(({ adjustment }) => adjustment);
  }

  /** The same, each with its place in the file. */
  writtenFor({ id }: Pick<Student, "id">): readonly Override[] {
    return this.byStudent.get(keyOf(id)) ?? [];
  }

  /** A line about each override that names none of these students. */
  unused(students: readonly Pick<Student, "id" | "name">[]): string[] {
    const ids = students.map(({ id }) => id);
    const known = new Set(ids.map(keyOf));
    const guessAt = (student: string): string | undefined => {
      const named = students.find(({ name }) => name.toLowerCase() === student.toLowerCase());
      return didYouMean(named?.id ?? student, ids);
    };
    return this.all
      .filter(({ student }) => !known.has(keyOf(student)))
      .map(({ student, place }, at) => {
        const guess = isShortenedId(student)
          ? "A spreadsheet seems to have shortened it."
          : at < mostGuesses && guessAt(student);
        return `${formatPlace(place)}: no student has the id "${student}", so this override did nothing.${guess ? ` ${guess}` : ""}`;
      });
  }
}

export function loadOverrides(file: string | undefined, assignment: Assignment): Overrides {
  if (file === undefined) return new Overrides();
  const { data, origin } = checkTree(readYamlText(file), file, overridesSchema);
  const items = new Located(data, origin, file).get("overrides")?.items() ?? [];
  const groups = assignment.groups.map(({ name }) => name);
  const all = items.map((item) => ({
    student: item.value.student,
    place: item.place,
    adjustment: adjustmentOf(item, groups),
  }));
  return new Overrides(all, amountNotices(all, assignment));
}

/** Tells what full marks come to in a group, or without one, in all. */
export function mostPointsIn(assignment: Assignment): (group?: string) => number {
  const ofCases = totalsOf(
    assignment.groups.map((group) => ({
      ...group,
      cases: group.cases.map((each) => ({ ...each, group: group.name, status: "passed" as const })),
    })),
  );
  const fullMarks = assignment.groups
    .filter(({ rubric }) => rubric)
    .map(
      ({ name, points = 0 }): Adjustment => ({
        kind: "set",
        amount: points,
        group: name,
        reason: "",
      }),
    );
  const best = adjusted(ofCases, fullMarks);
  return (group) => (best.groups.find(({ name }) => name === group) ?? best).score ?? 0;
}

function amountNotices(all: readonly Override[], assignment: Assignment): string[] {
  const mostIn = mostPointsIn(assignment);
  return all.flatMap(({ student, place, adjustment: { kind, amount, group } }) => {
    const most = mostIn(group);
    if (Math.abs(amount) <= most) return [];
    const whole = group === undefined ? "the assignment" : `the group "${group}"`;
    return `${formatPlace(place)}: "${student}" has \`${kind}: ${amount}\`, but ${whole} gives at most ${count(most, "point")}. It was applied as written.`;
  });
}

function adjustmentOf(written: Located<WrittenOverride>, groups: string[]): Override["adjustment"] {
  const { set, add, reason } = written.value;
  const group = written.get("group");
  const shared = { group: group && knownName(group, groups, "group"), reason: reason.trim() };
  if (set !== undefined && add === undefined) return { kind: "set", amount: set, ...shared };
  if (add !== undefined && set === undefined) return { kind: "add", amount: add, ...shared };
  throw written.error(
    "an override takes exactly one of `set` and `add`",
    "Write `set: 40`, or `add: -5`.",
  );
}

// macOS writes the accent in a folder's name as a character of its own.
function keyOf(id: string): string {
  return id.normalize();
}
