import type { ClassRow } from "../batch/grade-class.ts";
import { nameAndId } from "../batch/grades-sheet.ts";
import type { ScoreSoFar } from "../batch/output-folder.ts";
import type { Assignment } from "../model/assignment.ts";
import { isUnmarked } from "../model/marks.ts";
import { meanScore } from "../model/scoring.ts";
import { groupsOf, middleOf } from "../support/collections.ts";
import { harmlessLine } from "../support/harmless.ts";
import { count, firstFew, firstLine } from "../support/text.ts";

const maxZerosNamed = 10;

/** The closing lines of `grade`. */
export function classSummary(
  rows: readonly ClassRow[],
  { groups }: Pick<Assignment, "groups">,
): string[] {
  const hasCases = groups.some(({ rubric }) => !rubric);
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const unmarked = rows.filter(({ status }) => status === "unmarked").length;
  const unchanged = rows.filter(({ ran }) => !ran).length;
  const kept = unchanged > 0 && hasCases ? ` (${unchanged} from kept results)` : "";
  const isRerun = rows.some(({ before }) => before !== undefined);
  const moved = rows.flatMap(({ student, before, now }) =>
    before && describe(before) !== describe(now)
      ? `${nameAndId(student)}: ${describe(before)} → ${describe(now)}`
      : [],
  );
  const passed = rows.filter(({ status }) => status === "passed").length;
  const everything = groups.some(({ rubric }) => rubric) ? "every case" : "everything";
  const among = unmarked > 0 ? `Of the ${scores.length} with a total: ` : "";
  const passes = hasCases ? `${passed} passed ${everything}. ` : "";
  return [
    `Graded ${scores.length + unmarked} of ${count(rows.length, "student")}${kept}.`,
    ...unmarkedLines(unmarked),
    ...(scores.length > 0 ? [among + passes + figures(rows, scores)] : []),
    ...zeros(rows),
    ...listed(`${count(moved.length, "score")} moved:`, moved),
    ...(isRerun && moved.length === 0 ? ["No score moved."] : []),
    ...ungraded(rows),
  ];
}

/** One block of text, or none where there are no items. */
export function listed(heading: string, items: readonly string[]): string[] {
  const lines = items.map((item) => `  ${harmlessLine(item)}`);
  return lines.length > 0 ? [[heading, ...lines].join("\n")] : [];
}

function describe(soFar: ScoreSoFar): string {
  const { score } = soFar;
  if (score === null) return "no score";
  if (!isUnmarked(soFar)) return String(score);
  return score > 0 ? `unmarked (${score} so far)` : "unmarked";
}

function unmarkedLines(amount: number): string[] {
  if (amount === 0) return [];
  const who = amount === 1 ? "1 is unmarked, and has" : `${amount} are unmarked, and have`;
  return [`${who} no total yet. To give a mark, \`set\` the group in --overrides.`];
}

function figures(rows: readonly ClassRow[], scores: number[]): string {
  const [mean, median] = [meanScore(scores), meanScore(middleOf(scores))];
  return `Mean ${mean}, median ${median}, out of ${rows[0]?.maxScore}.`;
}

// A zero is often a wrong upload or one mistake that stops the build, which staff want to look at.
function zeros(rows: readonly ClassRow[]): string[] {
  const names = rows.filter(({ score }) => score === 0).map(({ student }) => nameAndId(student));
  const shown = firstFew(names, maxZerosNamed, (rest) => `and ${rest} more`);
  return listed(`${names.length} scored zero:`, shown);
}

// A missing compiler is one problem, however many students it leaves without a score.
function ungraded(rows: readonly ClassRow[]): string[] {
  const unscored = rows.filter(({ score, status }) => score === null && status !== "unmarked");
  return groupsOf(unscored, ({ error }) => firstLine(error)).flatMap((same) => {
    const names = same.map(({ student }) => nameAndId(student));
    return listed(`Not graded, and left without a score. ${firstLine(same[0].error)}`, names);
  });
}
