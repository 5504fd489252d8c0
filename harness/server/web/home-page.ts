import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { freeDaysLeftText } from "../../model/course-api.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { profileOf, scoreOf } from "../scores.ts";
import type { Services } from "../services.ts";
import type { Page } from "./layout.ts";
import { badge, dueText, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath } from "./paths.ts";
import { gradeMarkup } from "./result-pages.ts";

export async function homePage(services: Services, person: Person, waitMs: number): Promise<Page> {
  const { live } = services;
  const { assignments, freeDays } = profileOf(services, person);
  const cards = await Promise.all(
    assignments.map(async ({ name, due, pretest, team }) => {
      const score = await scoreOf(services, { assignment: live.find(name), person }, waitMs);
      return html`<section class="card top middle"><div><h2><a href="${assignmentPath(name)}">${name}</a></h2>
<p class="muted">${dueText(live.course, due)}${team && ` · Team ${harmlessLine(team.name)}`}</p>
<p>${score.timestamp ? badge(`submitted ${shownTime(live.course, score.timestamp)}`, "passed") : badge("nothing submitted")}
${lateBadge(score.daysLate)} ${pretest === "open" && badge("pre-tester open")}</p></div>
${score.status !== "not-submitted" && gradeMarkup(score)}</section>`;
    }),
  );
  return {
    title: "Assignments",
    body: html`<h1>Assignments</h1>${freeDays && html`<p>${freeDaysLeftText(freeDays)}</p>`}${cards.length > 0 ? cards : html`<p>This course has no assignments yet.</p>`}`,
  };
}
