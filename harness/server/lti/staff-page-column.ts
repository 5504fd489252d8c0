// One column of the LMS's gradebook, student by student.
import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import type { Grade } from "../../store/lms/deliveries.ts";
import { readableTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import { type ListRules, listingOf } from "../staff/listing.ts";
import { nameMarkup, problemList } from "../staff/parts.ts";
import { workPath } from "../staff/paths.ts";
import type { Page } from "../web/layout.ts";
import { badge, callouts } from "../web/parts.ts";
import { lmsPath } from "../web/paths.ts";
import { type Cell, cellsOf } from "./grades/cells.ts";
import type { ColumnInUse } from "./grades/grade-return.ts";
import { cellStatus, columnStatus, titleOf } from "./grades/lms-status.ts";
import { isAboveMaximum } from "./grades/tally.ts";
import {
  askedCallout,
  columnPath,
  countLinks,
  failureCallout,
  lmsStyles,
  states,
} from "./staff-page-parts.ts";

const rules: ListRules<Cell> = {
  filters: {
    ...Object.fromEntries(
      Object.entries(states).map(([state, { label }]) => [
        state,
        [label.replace(/^./, (first) => first.toUpperCase()), (cell) => cell.state === state],
      ]),
    ),
    above: ["Above the maximum", isAboveMaximum],
  },
  sorts: { score: ({ grade }) => grade?.score },
};

export async function columnPage(
  services: Services,
  inUse: ColumnInUse,
  query: Record<string, string>,
): Promise<Page> {
  const { lmsCourse, column, assignment } = inUse;
  const status = await columnStatus(services, inUse);
  const cells = cellsOf(services, column, await services.statuses.ofClass(assignment));
  const path = columnPath(column.id);
  const { rows, finder, pager, heading } = listingOf(cells, rules, path, query);
  return {
    title: `${assignment.name} in the LMS`,
    back: { path: lmsPath, label: "LMS" },
    styles: lmsStyles,
    body: html`<h1>${assignment.name} in ${titleOf(lmsCourse)}</h1>${problemList(services)}${askedCallout(query)}
<section class="card">${column.label && html`<h2>${column.label}</h2>`}${countLinks(status)}
${status.failures.map((each) => failureCallout(services, each))}${callouts(status.notices)}
${
  status.counts.outdated > 0 &&
  html`<form class="actions" method="post" action="${path}/forget"><button>I have cleared the outdated grades</button>
<span class="muted">Each is sent again once it is final and released.</span></form>`
}
<form class="actions" method="post" action="${path}/resend"><button>Send this column again</button>
<span class="muted">It can replace grades that someone has changed in the LMS.</span></form></section>
<section class="card" id="students"><h2>Students</h2>${finder}<table class="list rows cells">
<thead><tr>${heading("Student", "name")}<th scope="col">In the LMS</th>${heading("Grade", "score", "number")}</tr></thead>
<tbody>${rows.map((cell) => rowMarkup(services, cell))}</tbody></table>${pager}</section>`,
  };
}

function rowMarkup({ live, now }: Services, cell: Cell): Markup {
  const { person, student, state, grade, delivery } = cell;
  const { reason, inLms } = cellStatus(cell, now());
  const details =
    state === "sent" && delivery
      ? [readableTime(delivery.triedAt, live.course.timezone)]
      : [reason, inLms && `The LMS ${inLms.isCertain ? "has" : "may have"} ${gradeText(inLms)}.`];
  return html`<tr><td>${nameMarkup(person, workPath(student))}</td>
<td>${badge(states[state].label, states[state].tone)} <span class="muted">${details.filter(Boolean).join(" ")}</span></td>
<td class="number">${grade && gradeText(grade)}</td></tr>`;
}

function gradeText({ score, maximum }: Grade): string {
  return `${score} / ${maximum}`;
}
