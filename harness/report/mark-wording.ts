// What every format says of groups that are marked by hand. No text is made harmless here.
import { isUnmarked, startingPoints, unmarkedPoints } from "../model/marks.ts";
import type { GroupResult, Report } from "../model/report.ts";
import { count } from "../support/text.ts";

export const notMarkedYet = "not marked yet";

/** One line of a mark: what it gave or took, and why. */
export interface MarkLine {
  points: string;
  text: string;
}

export function markLabel({ status }: GroupResult): string | undefined {
  if (status === "unmarked") return notMarkedYet;
  return status === "marked" ? "marked by hand" : undefined;
}

/** Whether there is a score to show. Before its marks, work that has no cases has none. */
export function hasPointsToShow(report: Report): boolean {
  if (!isUnmarked(report)) return report.score !== null && report.groups.length > 0;
  return report.score !== null && report.groups.some(({ status }) => status !== "unmarked");
}

/** The maximum without the unmarked groups, so that their points do not look lost. */
export function maxScoreSoFar(report: Report): number {
  if (!isUnmarked(report)) return report.maxScore;
  const waiting = unmarkedPoints(report.groups.filter(({ bonus }) => !bonus)) ?? 0;
  return Math.round((report.maxScore - waiting) * 100) / 100;
}

/** Why the score is not the grade, for a report that is unmarked. */
export function unmarkedNote(report: Report): string {
  const { unmarked = 0, hasHiddenCases } = report;
  const hidden = hasHiddenCases ? " Hidden cases count too." : "";
  if (!hasPointsToShow(report)) {
    const worth = unmarked > 0 ? `, for up to ${count(unmarked, "point")}` : "";
    return `No score yet: staff will mark this work by hand${worth}.${hidden}`;
  }
  const rest = unmarked > 0 ? count(unmarked, "more point") : "a part of the work";
  return `This is not the grade: staff will mark ${rest} by hand.${hidden}`;
}

/** What a marker chose. Empty where there is no mark, or the view does not show it. */
export function markLines({ rubric = [], mark, maxScore }: GroupResult): MarkLine[] {
  if (!mark) return [];
  // Where the points add up from nothing, the items that were missed are what explains the score.
  const addsUp = startingPoints(rubric, maxScore) < maxScore;
  const items = rubric.flatMap(({ name, points, ticked }) => {
    if (ticked) return { points: signed(points), text: name };
    if (!addsUp || points === 0) return [];
    return { points: "0", text: `${name} (${count(points, "point")} not earned)` };
  });
  const { adjustment } = mark;
  const lines = adjustment
    ? [...items, { points: signed(adjustment.points), text: `Adjusted: ${adjustment.reason}` }]
    : items;
  return lines.length > 0 ? lines : [{ points: "", text: "Nothing was deducted." }];
}

/** The lines of a mark as plain text. */
export function markText(group: GroupResult): string {
  return markLines(group)
    .map(({ points, text }) => `${points} ${text}`.trim())
    .join("\n");
}

export function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}
