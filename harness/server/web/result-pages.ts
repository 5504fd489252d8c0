import { html } from "hono/html";
import { describeAdjustment } from "../../model/adjustments.ts";
import type { Course } from "../../model/course.ts";
import { type Pretest, type Receipt, type Score, scoreStatusText } from "../../model/course-api.ts";
import { otherVersionText } from "../../model/course-marks.ts";
import { sumOfPoints } from "../../model/points.ts";
import type { Report } from "../../model/report.ts";
import type { Markup } from "../../report/html/page.ts";
import { reportBody } from "../../report/html/report-body.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { marksPath } from "../marking/paths.ts";
import type { Page } from "./layout.ts";
import { badge, callouts, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath, submissionPath } from "./paths.ts";

export function receiptPage(course: Course, receipt: Receipt): Page {
  const { assignment, timestamp, digest, files, counts, daysLate, warnings, submittedBy } = receipt;
  const rows = files.map(
    ({ path, size }) =>
      html`<tr><td><code>${harmlessLine(path)}</code></td><td class="number">${count(size, "byte")}</td></tr>`,
  );
  return {
    title: `${assignment}: receipt`,
    back: backTo(assignment),
    body: html`<h1>Receipt</h1>
<p>Stored at <b>${shownTime(course, timestamp)}</b>${submittedBy && ` by ${harmlessLine(submittedBy)}`} ${counts && badge("counts", "passed")} ${lateBadge(daysLate)}</p>
<p class="muted">${receipt.whichCounts}</p>
${callouts(warnings)}<section class="card"><table class="list">
<thead><tr><th>File</th><th class="number">Size</th></tr></thead><tbody>${rows}</tbody></table>
<p class="label">Timestamp</p><code>${timestamp}</code><p class="label">Digest</p><code>${digest}</code></section>
<div class="actions"><a class="button primary" href="${assignmentPath(assignment)}">Back to ${assignment}</a>
<a class="button" href="${submissionPath(receipt)}/download">Download</a></div>`,
  };
}

export function pretestPage(course: Course, pretest: Pretest): Page {
  const { assignment, timestamp, report, runsLeft, isOutdated } = pretest;
  return {
    title: `${assignment}: pre-test`,
    back: backTo(assignment),
    isWaiting: !report,
    body: html`<h1>Pre-test</h1>
<p>Of your submission from <a href="${submissionPath(pretest)}">${shownTime(course, timestamp)}</a>.
<span class="muted">${report?.status === "error" && "This did not use up a run."} ${runsLeftText(runsLeft)}</span></p>
${callouts(isOutdated ? ["There is a newer submission, which this report is not about."] : [])}
${report ? reportBody({ ...report, assignment }) : html`<p class="card" role="status"><b>Your work is being tested.</b> This page reloads by itself, and you can leave it and come back.</p>`}`,
  };
}

export function scorePage(course: Course, score: Score): Page {
  const { assignment, status, timestamp, daysLate, whichCounts, report } = score;
  const details =
    report &&
    timestamp &&
    html`<h2>The report</h2>${report.hasHiddenCases && html`<p class="muted">Your score counts every case. The report leaves out any that the staff keep hidden, so its total can differ.</p>`}
${reportBody({ ...withoutAdjustments(report), assignment })}`;
  return {
    title: `${assignment}: score`,
    back: backTo(assignment),
    isWaiting: status === "pending",
    body: html`<section class="card top middle"><div><h1>Your score</h1>
<p>${timestamp ? `For the submission from ${shownTime(course, timestamp)}` : "You submitted nothing."} ${lateBadge(daysLate)}</p>
<p class="muted">${whichCounts}</p></div>${gradeMarkup(score)}</section>${marksCard(score)}${sumCard(score)}${details}`,
  };
}

function marksCard({ assignment, marks }: Score): Markup | undefined {
  if (!marks) return undefined;
  return html`${callouts(marks.isForOtherVersion ? [otherVersionText] : [])}
<p><a class="button" href="${marksPath(assignment)}">See your marks and comments</a></p>`;
}

function sumCard({ scoreBeforeAdjustments: before, report }: Score): Markup | undefined {
  const items = report?.adjustments?.map(
    (each) => html`<li>${harmless(describeAdjustment(each))}</li>`,
  );
  const title =
    typeof before === "number" ? `The score was adjusted from ${before}` : "Changes to the score";
  return (
    items && html`<section class="card"><b>${title}</b><ul class="tips">${items}</ul></section>`
  );
}

// The page shows them once, with the grade's own sum. The report can leave out a part of that.
function withoutAdjustments({ adjustments, scoreBeforeAdjustments: _, ...report }: Report): Report {
  // A total that staff have set is the grade. A sum would count an unmarked group as zero.
  const isSet = adjustments?.some(({ kind, group }) => kind === "set" && group === undefined);
  if (!adjustments || isSet) return report;
  const { groups } = report;
  const isWhole = groups.every(({ status }) => status !== "error");
  return { ...report, score: isWhole ? sumOfPoints(groups.map(({ score }) => score ?? 0)) : null };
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
