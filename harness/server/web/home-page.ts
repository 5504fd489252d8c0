import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { profileOf, scoreOf } from "../scores.ts";
import type { Services } from "../services.ts";
import type { Page } from "./layout.ts";
import { badge, dueText, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath } from "./paths.ts";
import { gradeMarkup } from "./result-pages.ts";

export async function homePage(services: Services, person: Person, waitMs: number): Promise<Page> {
  const { live } = services;
  const cards = await Promise.all(
    profileOf(services, person).assignments.map(async ({ name, due, pretest }) => {
      const score = await scoreOf(services, { assignment: live.find(name), person }, waitMs);
      return html`<section class="card top middle"><div><h2><a href="${assignmentPath(name)}">${name}</a></h2>
<p class="muted">${dueText(live.course, due)}</p>
<p>${score.timestamp ? badge(`submitted ${shownTime(live.course, score.timestamp)}`, "passed") : badge("nothing submitted")}
${lateBadge(score.daysLate)} ${pretest === "open" && badge("pre-tester open")}</p></div>
${score.status !== "not-submitted" && gradeMarkup(score)}</section>`;
    }),
  );
  return {
    title: "Assignments",
    body: html`<h1>Assignments</h1>${cards.length > 0 ? cards : html`<p>This course has no assignments yet.</p>`}`,
  };
}
