import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { groupsOf } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { firstFew, listOf, withCommas } from "../../support/text.ts";
import type { Services } from "../services.ts";
import { problemList } from "../staff/parts.ts";
import { withQuery } from "../staff/paths.ts";
import type { Page } from "../web/layout.ts";
import { badge, callouts } from "../web/parts.ts";
import { lmsPath } from "../web/paths.ts";
import {
  type ColumnStatus,
  type LmsCourseStatus,
  type LmsStatus,
  lmsStatus,
} from "./grades/lms-status.ts";
import { rosterCard } from "./people/roster-card.ts";
import {
  askedCallout,
  columnPath,
  countLinks,
  failureCallout,
  lmsStyles,
} from "./staff-page-parts.ts";

/** A course that has no column yet has one line, without it. */
interface Line {
  course: LmsCourseStatus;
  column?: ColumnStatus;
}

const pageSize = 40;
const namesShown = 50;

export async function lmsPage(services: Services, query: Record<string, string>): Promise<Page> {
  await services.live.refreshAssignments();
  const { courses, withoutAccount } = await lmsStatus(services);
  const lines = courses.flatMap((course): Line[] =>
    course.columns.length > 0 ? course.columns.map((column) => ({ course, column })) : [{ course }],
  );
  lines.sort((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)));
  const last = Math.max(1, Math.ceil(lines.length / pageSize));
  const at = Math.min(last, Math.max(1, Number.parseInt(query.page ?? "", 10) || 1));
  const shown = groupsOf(lines.slice((at - 1) * pageSize, at * pageSize), ({ course }) =>
    JSON.stringify([course.issuer, course.context]),
  );
  const grades =
    courses.length > 0
      ? html`${shown.map((each) => courseCard(services, each))}${pager(at, last)}${buttons}`
      : html`<p class="card">Nobody has opened this course from the LMS yet. Add a link there, and open it once.</p>`;
  return {
    title: "LMS",
    styles: lmsStyles,
    body: html`<h1>LMS</h1>${problemList(services)}${askedCallout(query)}${grades}
${courses.length > 0 && accountsCard(withoutAccount)}${rosterCard(services)}`,
  };
}

function needsAttention({ course, column }: Line): boolean {
  return column?.needsAttention ?? course.withoutColumn.length > 0;
}

function courseCard(services: Services, lines: [Line, ...Line[]]): Markup {
  const { title, problem, withoutColumn, columns } = lines[0].course;
  const warnings = [
    withoutColumn.length > 0 &&
      `There is no column for ${listOf(withoutColumn)}, so those grades are not sent. Add each as a graded assignment in the LMS. If you made its link by hand, open that once.`,
    problem !== null &&
      `The columns could not be listed, so a new one is found only when its link is opened. ${problem}`,
  ].filter((each) => each !== false);
  return html`<section class="card"><h2>Grades in ${title}</h2>${callouts(warnings)}
${columns.length === 0 && html`<p class="muted">No assignment has a column in this course yet.</p>`}
${lines.map(({ column }) => column && columnMarkup(services, column))}</section>`;
}

function columnMarkup(services: Services, column: ColumnStatus): Markup {
  const { id, assignment, label, isReleased, notices, failures } = column;
  return html`<div class="column"><div class="top"><h3><a href="${columnPath(id)}">${assignment}</a>
${label && label !== assignment && html`<span class="muted">${label}</span>`} ${!isReleased && badge("not released")}</h3>
${countLinks(column)}</div>${failures.map((each) => failureCallout(services, each))}${callouts(notices)}</div>`;
}

function pager(at: number, last: number): Markup | false {
  const link = (page: number, rel: string, label: string): Markup =>
    html`<a class="button" rel="${rel}" href="${withQuery(lmsPath, { page })}">${label}</a>`;
  return (
    last > 1 &&
    html`<div class="actions pager"><span class="muted">Page ${at} of ${last}. Columns that need attention come first.</span>
<span>${at > 1 && link(at - 1, "prev", "Previous")} ${at < last && link(at + 1, "next", "Next")}</span></div>`
  );
}

const buttons = html`<div class="columns"><form class="card" method="post" action="${lmsPath}/retry"><h2>Try again</h2>
<p class="muted">Looks for new columns, and tries each grade that waits or was refused. That also happens by itself, but less often as time goes on.</p>
<div class="actions"><button>Try again now</button></div></form>
<form class="card" method="post" action="${lmsPath}/resend"><h2>Send everything again</h2>
<p class="muted">For after a backup was restored, here or in the LMS. It can replace grades that someone has changed in the LMS.</p>
<div class="actions"><button>Send all grades again</button></div></form></div>`;

function accountsCard(people: LmsStatus["withoutAccount"]): Markup | false {
  const lines = people.map(({ id, name }) => (name === id ? id : `${name} (${id})`));
  const shown = firstFew(lines, namesShown, (rest) => `And ${withCommas(rest)} more.`);
  return (
    people.length > 0 &&
    html`<details class="card"><summary>Students without an account in the LMS: ${withCommas(people.length)}</summary>
<p class="muted">Their grades are not sent. The LMS has no student whose id is theirs in the roster file.</p>
<ul class="names">${shown.map((each) => html`<li>${harmlessLine(each)}</li>`)}</ul></details>`
  );
}
