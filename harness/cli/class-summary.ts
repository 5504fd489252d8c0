import type { ClassRow } from "../batch/grade-class.ts";
import { nameAndId } from "../batch/grades-sheet.ts";
import { meanScore } from "../model/scoring.ts";
import { groupsOf, middleOf } from "../support/collections.ts";
import { harmlessLine } from "../support/harmless.ts";
import { count, firstFew, firstLine } from "../support/text.ts";

const maxZerosNamed = 10;

/** The closing lines of `grade`. */
export function classSummary(rows: readonly ClassRow[]): string[] {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const unchanged = rows.filter(({ ran }) => !ran).length;
  const kept = unchanged > 0 ? ` (${unchanged} from kept results)` : "";
  const moved = rows.filter(
    ({ score, scoreBefore }) => scoreBefore !== undefined && scoreBefore !== score,
  );
  const isRerun = rows.some(({ scoreBefore }) => scoreBefore !== undefined);
  const movement = moved.map(
    ({ student, score, scoreBefore }) =>
      `${nameAndId(student)}: ${scoreBefore ?? "no score"} → ${score ?? "no score"}`,
  );
  return [
    `Graded ${scores.length} of ${count(rows.length, "student")}${kept}.`,
    ...(scores.length > 0 ? [figures(rows, scores)] : []),
    ...zeros(rows),
    ...listed(`${count(moved.length, "score")} moved:`, movement),
    ...(isRerun && moved.length === 0 ? ["No score moved."] : []),
    ...ungraded(rows),
  ];
}

/** One block of text, or none where there are no items. */
export function listed(heading: string, items: readonly string[]): string[] {
  const lines = items.map((item) => `  ${harmlessLine(item)}`);
  return lines.length > 0 ? [[heading, ...lines].join("\n")] : [];
}

function figures(rows: readonly ClassRow[], scores: number[]): string {
  const [mean, median] = [meanScore(scores), meanScore(middleOf(scores))];
  const passed = rows.filter(({ status }) => status === "passed").length;
  return `${passed} passed everything. Mean ${mean}, median ${median}, out of ${rows[0]?.maxScore}.`;
}

// A zero is often a wrong upload or one mistake that stops the build, which staff want to look at.
function zeros(rows: readonly ClassRow[]): string[] {
  const names = rows.filter(({ score }) => score === 0).map(({ student }) => nameAndId(student));
  const shown = firstFew(names, maxZerosNamed, (rest) => `and ${rest} more`);
  return listed(`${names.length} scored zero:`, shown);
}

// A missing compiler is one problem, however many students it leaves without a score.
function ungraded(rows: readonly ClassRow[]): string[] {
  const unscored = rows.filter(({ score }) => score === null);
  return groupsOf(unscored, ({ error }) => firstLine(error)).flatMap((same) => {
    const names = same.map(({ student }) => nameAndId(student));
    return listed(`Not graded, and left without a score. ${firstLine(same[0].error)}`, names);
  });
}
