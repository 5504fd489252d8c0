import { html } from "hono/html";
import type { Course, LatePolicy } from "../../model/course.ts";
import type { Score, SubmissionRecord } from "../../model/course-api.ts";
import { formatSize } from "../../model/limits.ts";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { Deadline, readableTime } from "../deadlines.ts";
import { pretestRefusal, runsLeft } from "../pretesting.ts";
import type { Services } from "../services.ts";
import type { Participant } from "../student-status.ts";
import { history } from "../submitting.ts";
import type { Page } from "./layout.ts";
import { badge, callouts, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath, submissionPath } from "./paths.ts";
import { gradeMarkup, runsLeftText } from "./result-pages.ts";

const namesShown = 3;

export function assignmentPage(services: Services, participant: Participant, score: Score): Page {
  const { course } = services.live;
  const { assignment, person } = participant;
  const { name } = assignment;
  const deadline = new Deadline(assignment, person.id, course.timezone);
  const records = history(services, participant).toReversed();
  return {
    title: name,
    back: { path: "/", label: "Assignments" },
    body: html`<h1>${name}</h1>
<p>${deadline.due === undefined ? "No deadline" : html`Due <b>${readableTime(deadline.due, course.timezone)}</b>`}
${assignment.extensions.has(person.id) && badge("your own deadline", "passed")}</p>
${deadline.due !== undefined && html`<p class="muted">${lateRules(assignment.late)}</p>`}
${score.status !== "held" && score.status !== "not-submitted" && scoreCard(score)}
<div class="columns"><form class="card" method="post" action="${assignmentPath(name)}/submissions" enctype="multipart/form-data">
<h2>Submit</h2>${callouts(pastDeadline(deadline, services.now()))}
<label for="files">All of your files, or one zip of them</label><input id="files" name="files" type="file" multiple required>
<p class="muted">Up to ${formatSize(course.limits.upload)} and ${count(course.limits.files, "file")}. Every version is kept.</p>
<div class="actions"><button class="primary">Submit</button></div></form>
${pretestCard(services, participant)}</div>
<section class="card"><h2>Your submissions</h2>${
      records.length === 0
        ? html`<p class="muted">You have submitted nothing yet.</p>`
        : html`<table class="list rows"><tbody>${records.map((each) => historyRow(course, each))}</tbody></table>`
    }</section>`,
  };
}

function lateRules({ percentPerDay, maxDays }: LatePolicy): string {
  if (maxDays === 0) return "Late work earns nothing.";
  return [
    percentPerDay > 0 && `Each day begun after that costs ${percentPerDay}%.`,
    maxDays !== undefined && `Work over ${count(maxDays, "day")} late earns nothing.`,
  ]
    .filter(Boolean)
    .join(" ");
}

// Said before the upload, because late work takes the place of work that was on time.
function pastDeadline(deadline: Deadline, now: number): string[] {
  if (deadline.daysLate(now) === 0) return [];
  if (deadline.isTooLate(now))
    return ["The last day has passed. What you submit now is stored, and earns nothing."];
  const percent = deadline.penalty(now)?.amount;
  return [
    `The deadline has passed. What you submit now is graded in place of your earlier work, and ${percent ? `loses ${percent}%` : "is marked late"}.`,
  ];
}

function scoreCard(score: Score): Markup {
  return html`<section class="card top middle"><div><h2>Your score</h2>
${score.report && html`<a href="${assignmentPath(score.assignment)}/score">See the details</a>`}</div>${gradeMarkup(score)}</section>`;
}

function pretestCard(services: Services, participant: Participant): Markup {
  const { assignment, person } = participant;
  const obstacle = pretestRefusal(services, participant);
  const latest = services.store.pretests.latestId(assignment.key, person.id);
  return html`<form class="card" method="post" action="${assignmentPath(assignment.name)}/pretests"><h2>Pre-test</h2>
<p>${obstacle?.message ?? "Tests your most recent submission, and shows what to fix."}</p>
<p class="muted">${assignment.pretest === "open" && runsLeftText(runsLeft(services, participant))}</p>
<div class="actions"><button class="primary"${obstacle && " disabled"}>Run the pre-test</button>
${latest !== undefined && html`<a class="button" href="/pretests/${latest}">Last report</a>`}</div></form>`;
}

function historyRow(course: Course, record: SubmissionRecord): Markup {
  const { timestamp, files, counts, daysLate } = record;
  const names = files.slice(0, namesShown).map(({ path }) => harmlessLine(path));
  return html`<tr><td><a href="${submissionPath(record)}">${shownTime(course, timestamp)}</a>
${counts && badge("counts", "passed")} ${lateBadge(daysLate)}</td>
<td class="muted">${names.join(", ")}${files.length > namesShown && ` and ${files.length - namesShown} more`}</td>
<td class="number"><a href="${submissionPath(record)}/download">Download</a></td></tr>`;
}
