import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { type Markup, scriptAsset } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, withCommas } from "../../support/text.ts";
import type { Page } from "../web/layout.ts";
import { badge } from "../web/parts.ts";
import { staffPath } from "../web/paths.ts";
import { scoredGroups } from "./in-force.ts";
import { type LostName, lostNamesIn, namesFor } from "./lost-names.ts";
import { keyedLink, progress, workOwners, workTitle } from "./parts.ts";
import { markingPath, namesQuery, piecePath } from "./paths.ts";
import type { Markable } from "./piece.ts";
import { type MarkingState, needsMarker, type Queue, type QueueEntry, states } from "./queue.ts";
import { markingStyles } from "./styles.ts";

export interface QueueOptions {
  hidesNames: boolean;
  state?: MarkingState;
  page: number;
  /** "Next" found nothing, or this many markings were carried over. */
  after?: "nothing-next" | number;
  /** Who else has what open, by the entry's key. */
  claims: ReadonlyMap<number, Person>;
}

const pageSize = 100;

const looks: Record<MarkingState, { label: string; tone?: string }> = {
  marked: { label: "marked", tone: "passed" },
  overridden: { label: "set by an override", tone: "passed" },
  "other-version": { label: "marked on another version", tone: "optional" },
  "rubric-changed": { label: "rubric changed", tone: "failed" },
  started: { label: "started", tone: "optional" },
  unmarked: { label: "unmarked" },
};

export function queuePage(of: Markable, queue: Queue, options: QueueOptions): Page {
  const { name, scores } = of.assignment;
  const { hidesNames, state } = options;
  const names = namesQuery(hidesNames);
  const listed = inOrder(queue, hidesNames).filter((each) => !state || each.state === state);
  const pages = Math.max(1, Math.ceil(listed.length / pageSize));
  const page = Math.min(options.page, pages);
  const rows = listed
    .slice((page - 1) * pageSize, page * pageSize)
    .map((entry) => row(of, entry, options));
  const filter = (each: MarkingState | undefined, label: string, amount: number): Markup =>
    html`<a href="${markingPath(name, { ...names, state: each })}"${each === state && html` aria-current="true"`}>${label}: ${withCommas(amount)}</a>`;
  const pageLink = (to: number, label: string): Markup | false =>
    to >= 1 &&
    to <= pages &&
    html`<a class="button" href="${markingPath(name, { ...names, state, page: to })}">${label}</a>`;
  const lost = lostNamesIn(queue, of.groups);
  return {
    title: `${name}: marking`,
    back: { path: staffPath(name), label: name },
    styles: markingStyles,
    script: scriptAsset("server/marking/assets/keys.js"),
    body: html`<h1>Marking</h1>${outcome(queue, options)}
<section class="card">${progress(queue)}
<p class="muted">${scores === "held" ? "Scores are held, so students see no marks yet." : "Scores are released, so students see each marking as soon as it is done."}</p>
<div class="actions">${keyedLink("n", markingPath(name, names, "/next"), "Next unmarked", "button primary")}
${keyedLink("h", markingPath(name, { ...namesQuery(!hidesNames), state }), hidesNames ? "Show names" : "Hide names")}</div></section>
${lost.length > 0 && html`<section class="callout failed"><p><b>The rubric has changed.</b> Some marks are under names that it no longer has, so they give no score. Settle each for everyone at once, or mark that work again.</p>${lost.map((each) => carryForm(of, each, hidesNames))}</section>`}
<section class="card"><nav class="filters" aria-label="Show">${filter(undefined, "all", queue.entries.length)}
${states.map((each) => queue.counts[each] > 0 && filter(each, looks[each].label, queue.counts[each]))}</nav>
${
  rows.length === 0
    ? html`<p class="muted">${state ? "There is no such work." : "Nobody has submitted yet."}</p>`
    : html`<table class="list rows"><thead><tr><th>Work</th><th>State</th><th class="number">By hand</th></tr></thead><tbody>${rows}</tbody></table>`
}${pages > 1 && html`<div class="actions">${pageLink(page - 1, "Previous page")} <span class="muted">Page ${page} of ${pages}</span> ${pageLink(page + 1, "Next page")}</div>`}</section>`,
  };
}

/** The roster's order would tell who is who. */
export function inOrder({ entries }: Queue, hidesNames: boolean): readonly QueueEntry[] {
  return hidesNames ? entries.toSorted((a, b) => a.key - b.key) : entries;
}

function outcome({ entries }: Queue, { after }: QueueOptions): Markup | undefined {
  if (after === undefined) return undefined;
  const say = (tone: string, text: string): Markup =>
    html`<div class="callout ${tone}" role="status"><p>${text}</p></div>`;
  if (after !== "nothing-next") return say("passed", `${count(after, "marking")} changed.`);
  const left = entries.filter(({ state }) => needsMarker(state)).length;
  return left === 0
    ? say("passed", "Nothing is left to mark.")
    : say(
        "optional",
        `Left to mark: ${withCommas(left)}. You have just left that work, another marker has it open, or it is still being graded.`,
      );
}

function row(
  { assignment, groups }: Markable,
  entry: QueueEntry,
  { hidesNames, claims }: QueueOptions,
): Markup {
  const { student, state, key } = entry;
  const marker = claims.get(key);
  const scores = (student.marks.size > 0 ? scoredGroups(groups, student.marks) : []).map(
    ({ score, maxScore }) => `${score ?? "–"} / ${maxScore}`,
  );
  return html`<tr><td><a href="${piecePath(assignment.name, entry, hidesNames)}">${workTitle(student, hidesNames)}</a>
${!hidesNames && html`<span class="muted">${workOwners(student)}</span>`}</td>
<td>${badge(looks[state].label, looks[state].tone)} ${marker && html`<span class="muted">${harmlessLine(marker.name)} has it open</span>`}</td>
<td class="number">${scores.join(", ")}</td></tr>`;
}

// Names travel as JSON, because a form would change their line ends.
function carryForm(
  { assignment, groups }: Markable,
  { group, item, uses }: LostName & { uses: number },
  hidesNames: boolean,
): Markup {
  const option = (to: string | undefined, label: string): Markup =>
    html`<option value="${JSON.stringify({ group, item, to })}">${harmlessLine(label)}</option>`;
  const what = item === undefined ? `The group "${group}"` : `"${item}" in ${group}`;
  return html`<form class="carry" method="post" action="${markingPath(assignment.name, namesQuery(hidesNames), "/carry")}">
<label>${harmlessLine(what)}, in ${count(uses, "marking")}<select name="choice" required><option value="">Choose…</option>
${namesFor({ group, item }, groups).map((to) => option(to, `Carry over to "${to}"`))}${option(undefined, "Drop it")}</select></label>
<button>Apply to everyone</button></form>`;
}
