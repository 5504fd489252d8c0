import { html } from "hono/html";
import type { CourseAssignment } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { count, firstFew, listOf, withCommas } from "../../support/text.ts";
import { markingPath } from "../marking/paths.ts";
import { queueOf } from "../marking/queue.ts";
import type { Services } from "../services.ts";
import { badge } from "../web/parts.ts";

const studentsNamed = 10;

/** How far the marking by hand is. There is nothing for an assignment without a rubric. */
export async function markingProgress(
  services: Services,
  assignment: CourseAssignment,
): Promise<Markup | undefined> {
  const queue = await queueOf(services, assignment);
  if (!queue) return undefined;
  const { counts, entries } = queue;
  const flagged = counts["other-version"] + counts["rubric-changed"];
  const progress =
    entries.length === 0
      ? "nobody has submitted yet"
      : `${withCommas(counts.marked + counts.overridden)} of ${count(entries.length, "submission")} done`;
  return html`<p><a href="${markingPath(assignment.name)}">Mark by hand</a>: ${progress}.
${flagged > 0 && badge(`${withCommas(flagged)} flagged to look at again`, "optional")}</p>`;
}

/** Such a score looks like any other in a sheet, so this goes beside the downloads. */
export async function otherVersionNotices(
  services: Services,
  assignment: CourseAssignment,
): Promise<string[]> {
  const queue = await queueOf(services, assignment);
  if (!queue?.counts["other-version"]) return [];
  const who = queue.entries
    .filter(({ state }) => state === "other-version")
    .map(({ student: { team, person } }) => (team ? `team ${team.name}` : person.id));
  const shown = firstFew(who, studentsNamed, (rest) => `${withCommas(rest)} more`);
  return [
    `Marked on another version than the one that counts, and scored with those marks: ${listOf(shown)}.`,
  ];
}
