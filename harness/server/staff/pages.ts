import { html } from "hono/html";
import type { FilledGradebook } from "../../batch/gradebook/gradebook.ts";
import type { Course, CourseAssignment } from "../../model/course.ts";
import type { Report } from "../../model/report.ts";
import type { Markup } from "../../report/html/page.ts";
import { reportBody } from "../../report/html/report-body.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count, withCommas } from "../../support/text.ts";
import { readableTime } from "../deadlines.ts";
import { paced } from "../paced.ts";
import type { StudentStatus } from "../status/student-status.ts";
import type { Page } from "../web/layout.ts";
import { badge, callouts, dueText, lateBadge, shownTime } from "../web/parts.ts";
import { staffPath, staffReportPath } from "../web/paths.ts";
import type {
  AssignmentStatus,
  AssignmentSummary,
  CourseStatus,
  StudentRow,
} from "./course-status.ts";

const statusBadges: Record<StudentRow["status"], Markup> = {
  error: badge("not graded", "error"),
  pending: badge("pending"),
  unmarked: badge("not marked"),
  failed: badge("failed", "failed"),
  passed: badge("perfect", "passed"),
  "not-submitted": html`<span class="muted">nothing submitted</span>`,
};

export function courseStatusPage(course: Course, { problems, assignments }: CourseStatus): Page {
  const cards = assignments.map(
    (each) =>
      html`<section class="card"><h2><a href="${staffPath(each.name)}">${each.name}</a></h2>${summary(course, each)}</section>`,
  );
  return { title: "Staff", body: html`<h1>Staff</h1>${problemList(problems)}${cards}` };
}

export async function assignmentStatusPage(
  course: Course,
  { name, gradebook }: CourseAssignment,
  status: AssignmentStatus,
  { problems, isRegrading }: { problems: string[]; isRegrading: boolean },
): Promise<Page> {
  const rows: Markup[] = [];
  for await (const student of paced(status.students)) rows.push(studentRow(course, name, student));
  const path = staffPath(name);
  const { pending, notGraded } = status.counts;
  const unscored = pending + notGraded;
  const gaps =
    unscored > 0 ? [`The downloads have no score yet for ${count(unscored, "submission")}.`] : [];
  return {
    title: `${name}: staff`,
    back: { path: "/staff", label: "Staff" },
    body: html`<h1>${name}</h1>${problemList(problems)}
${isRegrading && html`<div class="callout passed" role="status"><p>Everyone is being graded again. <a href="${path}">See how far it is</a></p></div>`}
<section class="card">${summary(course, status)}</section>
${callouts(status.notices)}${callouts(status.unusedOverrides.map((each) => `Unused override: ${each}`))}
<div class="columns"><section class="card"><h2>Results</h2>${callouts(gaps)}<div class="actions">
<a class="button primary" href="${path}/overview">Class overview</a>
<a class="button" href="${path}/similar">Similar work</a>
<a class="button" href="${path}/grades.csv">grades.csv</a>
${gradebook && html`<a class="button" href="${path}/gradebook">Gradebook</a>`}
<a class="button" href="${path}/submissions.zip">submissions.zip</a></div></section>
<form class="card" method="post" action="${path}/regrade"><h2>Regrade</h2>
<p class="muted">Runs every case again for everyone. A changed assignment is regraded without this.</p>
<div class="actions"><button>Regrade everyone</button></div></form></div>
<section class="card"><h2>Students</h2><table class="list rows">
<thead><tr><th>Student</th><th>Counted submission</th><th class="number">Result</th></tr></thead>
<tbody>${rows}</tbody></table></section>`,
  };
}

export function gradebookPage({ name }: CourseAssignment, filled: FilledGradebook): Page {
  const list = (title: string, names: string[]): Markup | false =>
    names.length > 0 &&
    html`<details class="card"><summary>${title}: ${names.length}</summary><ul class="names">${names.map((each) => html`<li>${harmlessLine(each)}</li>`)}</ul></details>`;
  return {
    title: `${name}: gradebook`,
    back: { path: staffPath(name), label: name },
    body: html`<h1>Gradebook</h1><section class="card">
<p>The scores go in the column <b>${harmlessLine(filled.column)}</b>.</p>${callouts(filled.notices)}
<div class="actions"><a class="button primary" href="${staffPath(name)}/gradebook.csv">Download gradebook.csv</a></div></section>
${list("In the gradebook, with no submission", filled.onlyInSheet)}
${list("With a submission, and not in the gradebook", filled.onlyInClass)}`,
  };
}

export function comparingPage({ name }: CourseAssignment): Page {
  return {
    title: `${name}: similar work`,
    back: { path: staffPath(name), label: name },
    isWaiting: true,
    body: html`<h1>Similar work</h1>
<p class="card" role="status">The submissions are being compared. This page reloads until that is done.</p>`,
  };
}

export function staffReportPage(
  { timezone }: Course,
  { assignment: { name }, person, counted, daysLate }: StudentStatus,
  report: Report | undefined,
): Page {
  return {
    title: `${name}: ${person.name}`,
    back: { path: staffPath(name), label: name },
    isWaiting: counted && !report,
    body: html`<h1>${harmlessLine(person.name)} <span class="muted">${harmlessLine(person.id)}</span></h1>
<p>${counted ? `Submitted ${readableTime(counted.time, timezone)}` : "Nothing submitted."} ${lateBadge(daysLate)}</p>
${report ? reportBody({ ...report, assignment: name }) : counted && html`<p class="card">This is being graded.</p>`}`,
  };
}

function problemList(problems: string[]): Markup | false {
  return (
    problems.length > 0 &&
    html`<div class="callout failed" role="alert"><p><b>The course's files need fixing.</b>
Until then the last good version stays in force, if there was one.</p>
${problems.map((each) => html`<pre>${harmless(each)}</pre>`)}</div>`
  );
}

function summary(course: Course, { due, pretest, scores, counts }: AssignmentSummary): Markup {
  const figure = (amount: number, label: string, tone = ""): Markup =>
    html`<div class="${amount > 0 && tone}"><b>${withCommas(amount)}</b> ${label}</div>`;
  return html`<p>${dueText(course, due)} ${badge(`pre-tester ${pretest}`, pretest === "open" ? "passed" : "")}
${badge(`scores ${scores}`, scores === "released" ? "passed" : "")}</p><div class="figures">
${figure(counts.submitted, `of ${withCommas(counts.students)} submitted`)}${figure(counts.perfect, "perfect", "passed")}
${figure(counts.pending, "pending")}${figure(counts.notGraded, "not graded", "error")}</div>`;
}

function studentRow(course: Course, assignment: string, student: StudentRow): Markup {
  const { id, status, submissions, timestamp, daysLate } = student;
  const name = harmlessLine(student.name);
  return html`<tr><td>${timestamp ? html`<a href="${staffReportPath(assignment, id)}">${name}</a>` : name} <span class="muted">${harmlessLine(id)}</span></td>
<td>${timestamp && html`${shownTime(course, timestamp)} <span class="muted">${count(submissions, "version")}</span> ${lateBadge(daysLate)}`}</td>
<td class="number">${statusBadges[status]}</td></tr>`;
}
