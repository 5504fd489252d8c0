// One student's source, beside the rubric. The scripts in assets/ fill in all that can change.
import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { startingPoints } from "../../model/marks.ts";
import type { Report } from "../../model/report.ts";
import { type Markup, scriptAsset } from "../../report/html/page.ts";
import { reportBody } from "../../report/html/report-body.ts";
import { maxScoreSoFar, signed } from "../../report/mark-wording.ts";
import { groupsOf } from "../../support/collections.ts";
import { settledWithin } from "../../support/concurrency.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { readableTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import { readSource } from "../source/read-source.ts";
import { sourceMarkup } from "../source/source-markup.ts";
import { sourceStyles } from "../source/styles.ts";
import { workPath } from "../staff/paths.ts";
import type { Page } from "../web/layout.ts";
import { callouts, lateBadge } from "../web/parts.ts";
import { limits } from "./changes.ts";
import { groupIn, lostItems, markingOf, type RubricGroup } from "./in-force.ts";
import { keyedLink, progress, shortcut, workOwners, workTitle } from "./parts.ts";
import { markingPath, namesQuery } from "./paths.ts";
import type { Piece } from "./piece.ts";
import { isOverridden, keyOf, type Queue } from "./queue.ts";
import { markingStyles } from "./styles.ts";
import { viewOf } from "./view.ts";

export interface PieceOptions {
  hidesNames: boolean;
  queue?: Queue;
  otherMarker?: Person;
}

const itemKeys = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const scripts = ["keys", "elements", "saving", "editor", "lines", "marking"];
const resultWaitMs = 500;
const reused = { among: 1000, most: 100 };
const feedbackNotes = {
  full: "",
  limited: "Students see only this group's score.",
  none: "Students do not see this group.",
};

export async function markingPage(
  services: Services,
  piece: Piece,
  { hidesNames, queue, otherMarker }: PieceOptions,
): Promise<Page> {
  const { live, store, grading } = services;
  const { assignment, served, student, counted, groups } = piece;
  const { name } = assignment;
  const source = await readSource(served.version, store.submissions.content(counted));
  const [code, graded] = await Promise.all([
    sourceMarkup(source),
    settledWithin(grading.currentReportOf(counted), resultWaitMs).catch(() => undefined),
  ]);
  const names = namesQuery(hidesNames);
  const data = {
    submission: counted.id,
    savePath: markingPath(name, {}, "/changes"),
    // Half of the marker's requests are left for pages.
    pauseMs: Math.ceil((2 * 60_000) / live.course.limits.requestsPerMinute),
    limits,
    paths: source.files.map(({ path }) => path),
    reusable: mostUsed(store.marks.recentComments(assignment.key, reused.among)),
    view: viewOf(services, piece),
  };
  const title = workTitle(student, hidesNames);
  // The link to the names must not hold one itself.
  const toggled = markingPath(name, { work: counted.id, names: hidesNames ? "shown" : undefined });
  const notices = [
    otherMarker && `${otherMarker.name} has this work open too.`,
    student.why === "undecided" && "Grading is not over, so another submission may come to count.",
    groups.every(({ feedback }) => feedback !== "full") &&
      "No rubric has full feedback, so students will not see the comments.",
  ];
  const [done, general] = [shortcut("d"), shortcut("g")];
  return {
    title: `${name}: ${title}`,
    back: { path: markingPath(name, names), label: `${name}: marking` },
    isWide: true,
    styles: sourceStyles + markingStyles,
    script: scripts.map((each) => scriptAsset(`server/marking/assets/${each}.js`)).join("\n"),
    body: html`<div class="marking" data-marking="${JSON.stringify(data)}"><div class="work">
<h1>${title} ${!hidesNames && html`<span class="muted">${workOwners(student)}</span>`}</h1>
<p>Submitted ${readableTime(counted.time, live.course.timezone)} ${lateBadge(student.deadline.daysLate(counted.time))}
${hidesNames ? html`<span class="muted">Names within the files, and the files' own names, stay. Show names to see what changed between versions.</span>` : html`<a href="${workPath(student)}">All versions, and what changed</a>`}</p>
<noscript><div class="callout failed"><p>Marking needs JavaScript.</p></div></noscript>
${callouts(notices.flatMap((each) => each || []))}<div id="warnings"></div>
${resultCard(name, graded?.report)}${code}</div>
<aside id="rubric" class="panel" aria-label="Marks"><div class="card controls"><div class="actions">
<button id="done" class="primary" ${done.attribute}>Done, and next ${done.shown}</button>
${keyedLink("n", markingPath(name, { ...names, after: keyOf(piece) }, "/next"), "Skip")}
<a class="jump" href="#rubric">Rubric</a> <span id="saved" class="muted" role="status"></span></div><div id="problem" role="alert"></div></div>
${rubricCards(services, piece)}
<section class="card"><h2>Comments</h2><div id="comments"></div><div class="actions">
<button id="general" ${general.attribute}>Comment on the whole work ${general.shown}</button></div></section>
<section class="card keys"><h2>Keys</h2><dl>${keyList}</dl></section>
<details class="card"><summary>History</summary><ul id="history"></ul></details>
<div class="card">${queue && progress(queue)}<div class="actions">${keyedLink("q", markingPath(name, names), "Queue")}
${keyedLink("h", toggled, hidesNames ? "Show names" : "Hide names")}</div></div></aside></div>`,
  };
}

const keyList = [
  ["j k", "Next and previous line"],
  ["] [", "Next and previous file"],
  ["c", "Comment on the line, or click its number"],
  ["e x", "Edit or delete the line's comment"],
  ["a", "Adjust the points"],
  ["Esc", "Leave a field"],
].map(
  ([keys = "", meaning]) =>
    html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd> `)}</dt><dd>${meaning}</dd>`,
);

function mostUsed(texts: readonly string[]): string[] {
  return groupsOf(texts, (text) => text)
    .sort((a, b) => b.length - a.length)
    .slice(0, reused.most)
    .map(([text]) => text);
}

// The cases alone: an override's reason could tell who this is.
function resultCard(assignment: string, report: Report | undefined): Markup {
  if (!report)
    return html`<p class="card">The automatic result is not there yet. You can mark without it.</p>`;
  const { score, groups, cases } = report;
  if (cases.length === 0 && score !== null) return html``;
  const most = maxScoreSoFar(report);
  const automatic: Report = {
    ...report,
    assignment,
    maxScore: most,
    unmarked: undefined,
    groups: groups.filter(({ rubric }) => !rubric),
  };
  const passed = cases.filter(({ status }) => status === "passed").length;
  const { attribute, shown } = shortcut("r");
  return html`<details class="card problem ${report.status}"><summary ${attribute}>Automatic result:
${score === null ? "not graded" : `${score} / ${most}`} <span class="muted">${passed} of ${cases.length} passed</span> ${shown}</summary>
<div class="result">${reportBody(automatic)}</div></details>`;
}

function rubricCards({ store }: Services, piece: Piece): Markup[] {
  const marking = markingOf(store, piece);
  const keys = [...itemKeys];
  const box = (item: string, worth: string, key?: string): Markup => {
    const { attribute, shown } = key ? shortcut(key) : { attribute: "", shown: "" };
    return html`<label class="item"><input type="checkbox" data-item="${JSON.stringify(item)}" ${attribute}><span>${harmlessLine(item)}</span><b>${worth}</b>${shown}</label>`;
  };
  const card = (group: RubricGroup): Markup => {
    const { name, rubric, points = 0, bonus, feedback = "full" } = group;
    const notes = [
      `Starts at ${startingPoints(rubric, points)}.`,
      bonus && "It is a bonus.",
      feedbackNotes[feedback],
      isOverridden(piece.student, name) && "An override replaces these marks.",
    ];
    return html`<section class="card group" role="group" aria-label="${harmlessLine(name)}" data-group="${JSON.stringify(name)}">
<h2>${harmlessLine(name)} <span><span class="points"></span> / ${points}</span></h2><p class="muted">${notes.filter(Boolean).join(" ")}</p>
${rubric.map((item) => box(item.name, signed(item.points), keys.shift()))}
${lostItems(groupIn(marking, name), group).map((item) => box(item, "removed"))}
<div class="adjustment"><label>Adjust by<input type="number" step="0.01" min="${-points}" max="${points}"></label>
<label>Reason<input type="text" maxlength="${limits.reason}" autocomplete="off"></label></div><p class="unsaved toned failed" role="status"></p>
<label class="item finish"><input type="checkbox"><span>This group is marked</span></label></section>`;
  };
  return piece.groups.map(card);
}
