import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { lmsNotice } from "../lti/staff-page-notice.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { Page } from "../web/layout.ts";
import { staffPath } from "../web/paths.ts";
import { allClasses } from "./class-of.ts";
import { countsOf } from "./counts.ts";
import { markingProgress } from "./marking-progress.ts";
import { figures, noticeList, problemList, stateLine } from "./parts.ts";
import { courseSheetPath } from "./paths.ts";
import { staffStyles } from "./styles.ts";

export async function coursePage(services: Services): Promise<Page> {
  const { course, classes } = await allClasses(services);
  const cards: Markup[] = [];
  for await (const { assignment, students } of paced(classes)) {
    const { name } = assignment;
    const marking = await markingProgress(services, assignment);
    cards.push(html`<section class="card"><h2><a href="${staffPath(name)}">${name}</a></h2>
${stateLine(services, assignment)}${figures(countsOf(students))}${marking}</section>`);
  }
  return {
    title: "Staff",
    styles: staffStyles,
    body: html`<h1>Staff</h1>${problemList(services)}${await lmsNotice(services)}${noticeList(course.notices)}
<form class="actions finder" action="${courseSheetPath}" role="search"><input type="search" name="q" placeholder="Name or id" aria-label="Find a student">
<button>Find a student</button><a class="button" href="${courseSheetPath}">All grades</a></form>${cards}`,
  };
}
