// One student, over the whole course.
import { html } from "hono/html";
import type { Person } from "../../../model/course.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import type { Services } from "../../services.ts";
import { freeDaysText } from "../../status/wording.ts";
import type { Page } from "../../web/layout.ts";
import { viewAsForm } from "../../web/view-as.ts";
import { workMarkup } from "../class-table.ts";
import { sumOfParts } from "../course-sheet.ts";
import { totalMarkup } from "../course-sheet-page.ts";
import { factList, gradeMarkup, nameMarkup, problemList } from "../parts.ts";
import { courseSheetPath, workPath } from "../paths.ts";
import { staffStyles } from "../styles.ts";

export async function studentPage(services: Services, person: Person): Promise<Page> {
  const { live, statuses } = services;
  await live.refreshAssignments();
  const { assignments, freeDays } = live.course;
  const parts = [...assignments.values()].map((assignment) => statuses.of({ assignment, person }));
  const rows = parts.map(
    (
      part,
    ) => html`<tr><td><a href="${workPath(part)}">${part.assignment.name}</a>${part.team && html`<div class="muted">Team ${harmlessLine(part.team.name)}</div>`}</td>
<td>${workMarkup(services, part)}</td><td class="number">${gradeMarkup(part)}</td></tr>`,
  );
  const facts = factList({
    Total: totalMarkup(sumOfParts(parts)),
    "Free days":
      freeDays > 0 &&
      `${freeDaysText(statuses.freeDaysLeft(person, "staff"))} left, of ${freeDays}`,
  });
  return {
    title: person.name,
    back: { path: courseSheetPath, label: "All grades" },
    styles: staffStyles,
    body: html`<h1>${nameMarkup(person)}</h1>${problemList(services)}
<section class="card top middle">${facts}${person.role === "student" && viewAsForm(person)}</section>
<section class="card"><table class="list rows students"><thead><tr><th>Assignment</th><th>Counted submission</th><th class="number">Score</th></tr></thead>
<tbody>${rows}</tbody></table></section>`,
  };
}
