import { html } from "hono/html";
import type { Course, LatePolicy } from "../../model/course.ts";
import type { Receipt, Score } from "../../model/course-api.ts";
import { formatSize } from "../../model/limits.ts";
import type { Markup } from "../../report/html/page.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count, listOf } from "../../support/text.ts";
import { readableDuration, readableTime } from "../deadlines.ts";
import { pretestRefusal, runsLeft } from "../pretesting.ts";
import { history } from "../receipts.ts";
import type { Services } from "../services.ts";
import type { Work } from "../status/shared-work.ts";
import type { Participant } from "../status/student-status.ts";
import { freeDaysText, lateCost } from "../status/wording.ts";
import type { Page } from "./layout.ts";
import { badge, callouts, lateBadge, shownTime } from "./parts.ts";
import { assignmentPath, submissionPath } from "./paths.ts";
import { gradeMarkup, runsLeftText } from "./result-pages.ts";

const namesShown = 3;

export async function assignmentPage(
  services: Services,
  participant: Participant,
  score: Score,
): Promise<Page> {
  const { course } = services.live;
  const { name, opens = -Infinity } = participant.assignment;
  const records = (await history(services, participant)).toReversed();
  const work = services.statuses.shownTo(participant);
  const { deadline, extension, team } = work;
  return {
    title: name,
    back: { path: "/", label: "Assignments" },
    body: html`<h1>${name}</h1>
<p>${deadline.due === undefined ? "No deadline" : html`Due <b>${readableTime(deadline.due, course.timezone)}</b>`}
${extension && badge(team ? "your team's own deadline" : "your own deadline", "passed")}
${opens > services.now() && badge(`hidden from students until ${readableTime(opens, course.timezone)}`, "optional")}</p>
${deadline.due !== undefined && html`<p class="muted">${lateRules(deadline.late)} ${freeDaysRule(services, participant, work)}</p>`}
${team && html`<p>Team <b>${harmlessLine(team.name)}</b>: ${listOf(team.members.map((each) => harmlessLine(each.name)))}. <span class="muted">You share submissions, pre-tests and the score.</span></p>`}
${score.status !== "held" && score.status !== "not-submitted" && scoreCard(score)}
<div class="columns"><form class="card" method="post" action="${assignmentPath(name)}/submissions" enctype="multipart/form-data">
<h2>Submit</h2>${callouts(pastDeadline(services, participant, work))}
<label for="files">All of your files, or one zip of them</label><input id="files" name="files" type="file" multiple required>
<p class="muted">Up to ${formatSize(course.limits.upload)} and ${count(course.limits.files, "file")}. Every version is kept.</p>
<div class="actions"><button class="primary">Submit</button></div></form>
${pretestCard(services, participant)}</div>
<section class="card"><h2>${team ? "Your team's" : "Your"} submissions</h2>${
      records.length === 0
        ? html`<p class="muted">You have submitted nothing yet.</p>`
        : html`<p class="muted">${score.whichCounts}</p><table class="list rows"><tbody>${records.map((each) => historyRow(course, each))}</tbody></table>`
    }</section>`,
  };
}

function lateRules({ percentPerDay, maxDays, grace }: LatePolicy): string {
  return [
    grace > 0 && `Up to ${readableDuration(grace)} after that is still on time.`,
    maxDays === 0 && "Late work earns nothing.",
    maxDays !== 0 && percentPerDay > 0 && `Each day begun after that costs ${percentPerDay}%.`,
    maxDays && `Work over ${count(maxDays, "day")} late earns nothing.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function freeDaysRule(services: Services, participant: Participant, work: Work): string {
  const { percentPerDay, maxDays, freeDays } = work.deadline.late;
  if (services.live.course.freeDays === 0 || percentPerDay === 0 || maxDays === 0) return "";
  if (freeDays === 0) return "Free days cannot be used here.";
  const { least, most } = services.statuses.freeDaysShownFor(participant);
  const usable = freeDaysText({ least: Math.min(least, freeDays), most: Math.min(most, freeDays) });
  const used =
    work.freeDaysUsed.most > 0
      ? ` The submission that counts uses ${freeDaysText(work.freeDaysUsed)}.`
      : "";
  return `${work.team ? "Your team has" : "You have"} ${usable} for this assignment.${used}`;
}

// Said before the upload, because late work takes the place of work that was on time.
function pastDeadline(services: Services, participant: Participant, work: Work): string[] {
  const now = services.now();
  if (work.deadline.daysLate(now) === 0) return [];
  if (work.deadline.isTooLate(now))
    return ["The last day has passed. What you submit now is stored, and earns nothing."];
  const cost =
    lateCost(work, now, services.statuses.freeDaysShownFor(participant)) || "is marked late";
  return [
    participant.assignment.counts === "best"
      ? `The deadline has passed. What you submit now counts only if it is the best. It then ${cost}.`
      : `The deadline has passed. What you submit now is graded in place of your earlier work. It ${cost}.`,
  ];
}

function scoreCard(score: Score): Markup {
  return html`<section class="card top middle"><div><h2>Your score</h2>
${score.report && html`<a href="${assignmentPath(score.assignment)}/score">See the details</a>`}</div>${gradeMarkup(score)}</section>`;
}

function pretestCard(services: Services, participant: Participant): Markup {
  const { assignment } = participant;
  const obstacle = pretestRefusal(services, participant);
  const { submissions, team } = services.statuses.of(participant);
  const latest = services.store.pretests.latest(submissions);
  const isOutdated = latest && latest.submission !== submissions.at(-1)?.id;
  return html`<form class="card" method="post" action="${assignmentPath(assignment.name)}/pretests?lastSeen=${latest?.id ?? 0}"><h2>Pre-test</h2>
<p>${obstacle?.message ?? `Tests your ${team ? "team's " : ""}most recent submission, and shows what to fix.`}</p>
<p class="muted">${assignment.pretest === "open" && runsLeftText(runsLeft(services, participant))}</p>
${callouts(isOutdated ? ["The last report is of an earlier submission. The newest has not been pre-tested."] : [])}
<div class="actions"><button class="primary"${obstacle && " disabled"}>Run the pre-test</button>
${latest && html`<a class="button" href="/pretests/${latest.id}">Last report</a>`}</div></form>`;
}

function historyRow(course: Course, receipt: Receipt): Markup {
  const { timestamp, files, counts, daysLate, warnings, submittedBy } = receipt;
  const names = files.slice(0, namesShown).map(({ path }) => harmlessLine(path));
  return html`<tr><td><a href="${submissionPath(receipt)}">${shownTime(course, timestamp, "HH:mm:ss")}</a>
${counts && badge("counts", "passed")} ${lateBadge(daysLate)}${submittedBy && html`<div class="muted">by ${harmlessLine(submittedBy)}</div>`}</td>
<td class="muted">${names.join(", ")}${files.length > namesShown && ` and ${files.length - namesShown} more`}
${warnings.map((each) => html`<div class="optional toned">${harmless(each)}</div>`)}</td>
<td class="number"><a href="${submissionPath(receipt)}/download">Download</a></td></tr>`;
}
