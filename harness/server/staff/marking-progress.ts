import { html } from "hono/html";
import type { CourseAssignment } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { count, withCommas } from "../../support/text.ts";
import { markingPath } from "../marking/paths.ts";
import { queueOf } from "../marking/queue.ts";
import type { Services } from "../services.ts";
import { badge } from "../web/parts.ts";

/** How far the marking by hand is. There is nothing for an assignment without a rubric. */
export async function markingProgress(
  services: Services,
  assignment: CourseAssignment,
): Promise<Markup | undefined> {
  const queue = await queueOf(services, assignment);
  if (!queue) return undefined;
  const { counts, entries } = queue;
  const flagged = counts["other-version"] + counts["rubric-changed"];
  return html`<p><a href="${markingPath(assignment.name)}">Mark by hand</a>: ${withCommas(counts.marked + counts.overridden)} of ${count(entries.length, "submission")} done.
${flagged > 0 && badge(`${withCommas(flagged)} flagged to look at again`, "optional")}</p>`;
}
