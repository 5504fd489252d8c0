import { html, raw } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { count } from "../../support/text.ts";
import type { Services } from "../services.ts";
import type { Page } from "../web/layout.ts";
import { badge, callouts, scrolling } from "../web/parts.ts";
import {
  type CourseRow,
  courseSheet,
  maxScoreOf,
  partsAt,
  type Sum,
  totalOf,
} from "./course-sheet.ts";
import { type ListRules, listingOf } from "./listing.ts";
import { nameMarkup, problemList, withoutGrade } from "./parts.ts";
import { courseSheetPath, studentPath, workPath } from "./paths.ts";
import { staffStyles } from "./styles.ts";

const emptyCells: typeof withoutGrade = {
  ...withoutGrade,
  "not-submitted": raw('<span class="muted" role="img" aria-label="nothing submitted">–</span>'),
};

export async function courseSheetPage(
  services: Services,
  query: Record<string, string>,
): Promise<Page> {
  const { classes, rows: all, maxTotal } = await courseSheet(services);
  const rules: ListRules<CourseRow> = {
    filters: {
      incomplete: ["With a part that has no grade yet", ({ open }) => open > 0],
      "not-submitted": ["With a part not submitted", ({ notSubmitted }) => notSubmitted > 0],
    },
    sorts: { total: totalOf },
  };
  for (const { assignment, students } of classes)
    rules.sorts[`of:${assignment.key}`] = ({ at }) => students[at]?.score;
  const { rows, finder, pager, heading } = listingOf(all, rules, courseSheetPath, query);
  const headings = classes.map((each) => {
    const { name, key } = each.assignment;
    return heading(`${name} (${maxScoreOf(each) ?? "?"})`, `of:${key}`, "number");
  });
  const lines = rows.map(
    (
      row,
    ) => html`<tr><th scope="row">${nameMarkup(row.person, studentPath(row.person.id))}</th><td class="number">${totalMarkup(row)}</td>
${partsAt(classes, row.at).map((part) => html`<td class="number"><a href="${workPath(part)}" tabindex="-1">${part.score ?? emptyCells[part.outcome]}</a></td>`)}</tr>`,
  );
  const table = html`<table class="list sheet"><thead><tr>${heading("Student", "name")}${heading(`Total (${maxTotal ?? "?"})`, "total", "number")}${headings}</tr></thead>
<tbody>${lines}</tbody></table>`;
  const incomplete = all.filter(({ open }) => open > 0).length;
  const gap = `There is no total yet for ${count(incomplete, "student")}: a part is pending, unmarked or not graded.`;
  return {
    title: "All grades",
    back: { path: "/staff", label: "Staff" },
    isWide: classes.length > 3,
    styles: staffStyles,
    body: html`<div class="top middle"><h1>All grades</h1><a class="button" href="${courseSheetPath}.csv">grades.csv</a></div>
${problemList(services)}${callouts(incomplete > 0 ? [gap] : [])}
<section class="card" id="students">${finder}${scrolling("Grades by student and assignment", table)}${pager}
<p class="muted">A dash is work that was not submitted. It adds nothing to the total. Held scores are included.</p></section>`,
  };
}

export function totalMarkup({ soFar, open }: Sum): Markup {
  if (open > 0)
    return html`${soFar !== null && html`<span class="muted">${soFar} so far</span>`} ${badge("incomplete", "optional")}`;
  return soFar === null
    ? html`<span class="muted">nothing submitted</span>`
    : html`<b>${soFar}</b>`;
}
