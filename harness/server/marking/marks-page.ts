// A student's own marks, with the comments at the lines of their source.
import { html } from "hono/html";
import { type MarkComment, otherVersionText } from "../../model/course-marks.ts";
import type { GroupResult } from "../../model/report.ts";
import type { Markup } from "../../report/html/page.ts";
import { markLines } from "../../report/mark-wording.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { isoTime, readableTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import { readSource } from "../source/read-source.ts";
import { sourceMarkup } from "../source/source-markup.ts";
import { sourceStyles } from "../source/styles.ts";
import type { Participant } from "../status/student-status.ts";
import type { Page } from "../web/layout.ts";
import { callouts } from "../web/parts.ts";
import { assignmentPath } from "../web/paths.ts";
import { marksPath } from "./paths.ts";
import { studentMarks } from "./student-marks.ts";
import { markingStyles } from "./styles.ts";

/** `version` is the timestamp of the submission to show, if not the one that was marked. */
export async function marksPage(
  services: Services,
  participant: Participant,
  version?: string,
): Promise<Page> {
  const { live, store, statuses } = services;
  const { name, scores } = participant.assignment;
  const frame = { title: `${name}: marks`, back: { path: assignmentPath(name), label: name } };
  const say = (text: string): Page => ({
    ...frame,
    body: html`<h1>Your marks</h1><p class="card">${text}</p>`,
  });
  if (scores === "held") return say("Scores are not released yet.");
  const served = await live.require(participant.assignment);
  const student = statuses.of(participant);
  const marks = studentMarks(services, student);
  const { timezone } = live.course;
  const byTimestamp = new Map(
    student.submissions.map((each) => [isoTime(each.time, timezone), each]),
  );
  const marked = marks && byTimestamp.get(marks.timestamp);
  if (!marks || !marked) return say("There are no marks to show. That is not a zero.");

  const shown = byTimestamp.get(version ?? "") ?? marked;
  const commentsOn = ({ digest }: StoredSubmission): MarkComment[] =>
    marks.comments.filter(({ timestamp }) => byTimestamp.get(timestamp)?.digest === digest);
  const comments = commentsOn(shown);
  const others = new Map(
    student.submissions
      .filter((each) => each.digest !== shown.digest && (each === marked || commentsOn(each)[0]))
      .map((each) => [each.digest, each]),
  );
  const links = [...others.values()].map(
    (each) =>
      html`<li><a href="${marksPath(name)}?version=${encodeURIComponent(isoTime(each.time, timezone))}">Your version from ${readableTime(each.time, timezone)}</a> has ${count(commentsOn(each).length, "comment")}.</li>`,
  );
  const notes = comments.flatMap((each) =>
    each.path === null || each.line === null
      ? []
      : { path: each.path, line: each.line, markup: commentMarkup(each) },
  );
  const source = await readSource(served.version, store.submissions.content(shown));
  return {
    ...frame,
    styles: sourceStyles + markingStyles,
    body: html`<h1>Your marks</h1><p>For your submission from ${readableTime(marked.time, timezone)}, before any late penalty or other change.
<a href="${assignmentPath(name)}/score">See your whole score</a></p>
${callouts(marks.isForOtherVersion ? [otherVersionText] : [])}${marks.groups.map(groupCard)}
<h2>Your version from ${readableTime(shown.time, timezone)} <span class="muted">${comments.length > 0 && count(comments.length, "comment")}</span></h2>
${links.length > 0 && html`<ul class="names">${links}</ul>`}
${comments.filter(({ path }) => path === null).map(commentMarkup)}${await sourceMarkup(source, notes)}`,
  };
}

function groupCard(group: GroupResult): Markup {
  const { name, score, maxScore } = group;
  const rows = markLines(group).map(
    ({ text, points }) => html`<p class="item"><span>${harmless(text)}</span><b>${points}</b></p>`,
  );
  return html`<section class="card group"><h2>${harmlessLine(name)} <span>${score} / ${maxScore}</span></h2>${rows}</section>`;
}

function commentMarkup({ text }: MarkComment): Markup {
  return html`<div class="comment"><p>${harmless(text)}</p></div>`;
}
