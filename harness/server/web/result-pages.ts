import { html } from "hono/html";
import { describeAdjustment } from "../../model/adjustments.ts";
import type { Course } from "../../model/course.ts";
import { type Pretest, type Receipt, type Score, scoreStatusText } from "../../model/course-api.ts";
import type { Markup } from "../../report/html/page.ts";
import { reportBody } from "../../report/html/report-body.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import type { Page } from "./layout.ts";
import { badge, callouts, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath, submissionPath } from "./paths.ts";

export function receiptPage(course: Course, receipt: Receipt): Page {
  const { assignment, timestamp, digest, files, counts, daysLate, warnings } = receipt;
  const rows = files.map(
    ({ path, size }) =>
      html`<tr><td><code>${harmlessLine(path)}</code></td><td class="number">${count(size, "byte")}</td></tr>`,
  );
  return {
    title: `${assignment}: receipt`,
    back: backTo(assignment),
    body: html`<h1>Receipt</h1>
<p>Stored at <b>${shownTime(course, timestamp)}</b> ${counts ? badge("counts", "passed") : badge("another submission counts")} ${lateBadge(daysLate)}</p>
${callouts(warnings)}<section class="card"><table class="list">
<thead><tr><th>File</th><th class="number">Size</th></tr></thead><tbody>${rows}</tbody></table>
<p class="label">Timestamp</p><code>${timestamp}</code><p class="label">Digest</p><code>${digest}</code></section>
<div class="actions"><a class="button primary" href="${assignmentPath(assignment)}">Back to ${assignment}</a>
<a class="button" href="${submissionPath(receipt)}/download">Download</a></div>`,
  };
}

export function pretestPage(course: Course, pretest: Pretest): Page {
  const { assignment, timestamp, report, runsLeft } = pretest;
  return {
    title: `${assignment}: pre-test`,
    back: backTo(assignment),
    isWaiting: !report,
    body: html`<h1>Pre-test</h1>
<p>Of your submission from <a href="${submissionPath(pretest)}">${shownTime(course, timestamp)}</a>.
<span class="muted">${report?.status === "error" && "This did not use up a run."} ${runsLeftText(runsLeft)}</span></p>
${report ? reportBody({ ...report, assignment }) : html`<p class="card" role="status"><b>Your work is being tested.</b> This page reloads by itself, and you can leave it and come back.</p>`}`,
  };
}

export function scorePage(course: Course, score: Score): Page {
  const { assignment, status, timestamp, daysLate, report } = score;
  const details =
    report &&
    (timestamp
      ? html`<h2>The report</h2><p class="muted">Your score counts every case. The report leaves out any that the staff keep hidden, so its total can differ.</p>${reportBody({ ...report, assignment })}`
      : callouts((report.adjustments ?? []).map(describeAdjustment)));
  return {
    title: `${assignment}: score`,
    back: backTo(assignment),
    isWaiting: status === "pending",
    body: html`<section class="card top middle"><div><h1>Your score</h1>
<p>${timestamp ? `For your submission from ${shownTime(course, timestamp)}` : "You submitted nothing."} ${lateBadge(daysLate)}</p></div>
${gradeMarkup(score)}</section>${details}`,
  };
}

export function gradeMarkup(given: Score): Markup {
  const { status, score, maxScore } = given;
  return status === "graded"
    ? html`<div class="grade">${score} / ${maxScore}</div>`
    : html`<div class="muted">Score: ${scoreStatusText(given)}</div>`;
}

export function runsLeftText(runsLeft: number | null): string {
  return runsLeft === null ? "" : `${count(runsLeft, "run")} left. Each comes back after 24 hours.`;
}

function backTo(assignment: string): Page["back"] {
  return { path: assignmentPath(assignment), label: assignment };
}
