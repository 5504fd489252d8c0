// What several of the staff's pages show.
import { html } from "hono/html";
import type { CourseAssignment, Person } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count, withCommas } from "../../support/text.ts";
import { readableTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import type { Page } from "../web/layout.ts";
import { badge, callouts, lateBadge } from "../web/parts.ts";
import { staffPath } from "../web/paths.ts";
import { type Counts, isPerfect } from "./counts.ts";

const noticesShown = { open: 5, folded: 200 };

export const withoutGrade: Partial<Record<StudentStatus["outcome"], Markup>> = {
  error: badge("not graded", "error"),
  pending: badge("pending"),
  unmarked: badge("unmarked", "optional"),
  "not-submitted": html`<span class="muted">nothing submitted</span>`,
};

/** For every page with grades, because they are those of the last good version. */
export function problemList({ live }: Services): Markup | false {
  // Assignments that share a file also share its error.
  const problems = [...new Set(live.problems())];
  return (
    problems.length > 0 &&
    html`<div class="callout failed" role="alert"><p><b>The course's files need fixing.</b> Until then the last good version stays in force, if there was one. The grades here and in the downloads come from that version.</p>
${problems.map((each) => html`<pre>${harmless(each)}</pre>`)}</div>`
  );
}

export function noticeList(notices: readonly string[]): Markup {
  const rest = notices.slice(noticesShown.open);
  const items = rest.slice(0, noticesShown.folded).map((each) => html`<li>${harmless(each)}</li>`);
  const cut = rest.length - items.length;
  return html`${callouts(notices.slice(0, noticesShown.open))}${
    rest.length > 0 &&
    html`<details class="card"><summary>${count(rest.length, "more notice")}</summary><ul class="names">${items}${cut > 0 && html`<li>And ${withCommas(cut)} more.</li>`}</ul></details>`
  }`;
}

/** The grade, or why there is none. */
export function gradeMarkup(student: StudentStatus): Markup {
  const { outcome, score, totals } = student;
  return (
    withoutGrade[outcome] ??
    html`${isPerfect(student) && badge("perfect", "passed")} <b>${score}</b> <span class="muted">/ ${totals?.maxScore}</span>`
  );
}

/** When the submission that counts came in. */
export function submittedMarkup(
  { counted, submissions, daysLate, why }: StudentStatus,
  zone: string,
): Markup | undefined {
  if (!counted) return undefined;
  const versions = html`<span class="muted">${count(submissions.length, "version")}</span>`;
  return why === "undecided" || why === "error"
    ? html`Not known yet ${versions}`
    : html`${readableTime(counted.time, zone)} ${versions} ${lateBadge(daysLate)}`;
}

export function nameMarkup({ name, id }: Person, path?: string): Markup {
  const shown = path ? html`<a href="${path}">${harmlessLine(name)}</a>` : harmlessLine(name);
  return html`${shown}${name !== id && html` <span class="muted">${harmlessLine(id)}</span>`}`;
}

export function stateLine(
  { live, now }: Services,
  { opens = -Infinity, due, pretest, scores }: CourseAssignment,
): Markup {
  const { timezone } = live.course;
  return html`<p>${due === undefined ? "No deadline" : `Due ${readableTime(due, timezone)}`}
${opens > now() && badge("not open yet", "optional")} ${badge(`pre-tester ${pretest}`, pretest === "open" ? "passed" : "")}
${badge(`scores ${scores}`, scores === "released" ? "passed" : "")}</p>`;
}

export function figures(counts: Counts): Markup {
  const figure = (amount: number, label: string, tone = ""): Markup =>
    html`<div class="${amount > 0 && tone}"><b>${withCommas(amount)}</b> ${label}</div>`;
  return html`<div class="figures">
${figure(counts.submitted, `of ${withCommas(counts.students)} submitted`)}${figure(counts.perfect, "perfect", "passed")}
${figure(counts.pending, "pending")}${counts.unmarked > 0 && figure(counts.unmarked, "unmarked", "optional")}${figure(counts.notGraded, "not graded", "error")}</div>`;
}

/** A row is left out where its value is absent. */
export function factList(facts: Record<string, Markup | string | false | undefined>): Markup {
  return html`<dl class="facts">${Object.entries(facts).map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

export function backTo({ name }: CourseAssignment): Page["back"] {
  return { path: staffPath(name), label: name };
}
