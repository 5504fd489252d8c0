import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, withCommas } from "../../support/text.ts";
import { isCurrent, type Outcome, titleOf, type Work } from "../comparison.ts";
import { maxPairs } from "../rank-pairs.ts";
import { evidenceWord, percent } from "../summary.ts";
import type { ListedPair } from "./listed-pairs.ts";

export function pairTable({ total, wrongAnswers }: Outcome, listed: readonly ListedPair[]): Markup {
  if (listed.length === 0) {
    return html`<section class="card" id="pairs"><h2>Pairs</h2><p class="muted">No two submissions share any code that counts.</p></section>`;
  }
  const isGraded = wrongAnswers.graded > 0;
  const heading = (key: string, label: string): Markup =>
    html`<th scope="col" class="number"${key === "similarity" && html` aria-sort="descending"`}><button type="button" data-sort="${key}">${label}</button></th>`;
  const inSheet = total > maxPairs ? `the highest ${withCommas(maxPairs)}` : "them all";
  return html`<section class="card" id="pairs"><div class="tools"><h2>Pairs</h2>
<input type="search" id="search" placeholder="Find a student" aria-label="Find a student">
<button type="button" id="filter" hidden></button><span class="muted" id="status" role="status"></span></div>
<table class="list"><thead><tr><th scope="col" class="number">#</th><th scope="col">Submissions</th>
${heading("similarity", "Similarity")}${heading("evidence", "Evidence")}${isGraded && heading("answers", "Rare wrong answers")}</tr></thead>
<tbody>${listed.map((pair) => row(pair, isGraded))}</tbody></table>
${listed.length < total && html`<p class="muted">These are ${withCommas(listed.length)} of the ${count(total, "pair")} that share anything. pairs.csv has ${inSheet}.</p>`}</section>`;
}

function row(pair: ListedPair, isGraded: boolean): Markup {
  const { a, b, rank, works, similarity, evidence, matches, answers } = pair;
  const [first, second] = works.map((work) => html`<bdi>${harmlessLine(titleOf(work))}</bdi>`);
  const names = html`${first} <span class="muted">and</span> ${second}`;
  const word = evidenceWord(evidence);
  return html`<tr data-rank="${rank}" data-works="${a} ${b}" data-similarity="${-rank}" data-evidence="${evidence.toFixed(1)}" data-answers="${answers?.length ?? -1}">
<td class="number muted">${rank}</td><th scope="row">${matches ? html`<a href="#pair-${rank}">${names}</a>` : html`${names} <span class="muted">(no room for the sources)</span>`} ${yearBadge(works)}</th>
<td class="number"><meter value="${similarity.toFixed(2)}" aria-hidden="true"></meter> <b>${percent(similarity)}</b></td>
<td class="number"><span class="badge ${word}">${word}</span> <span class="amount">${withCommas(Math.max(1, Math.floor(evidence)))}</span></td>
${isGraded && html`<td class="number">${answers?.length ? html`<b>${answers.length}</b>` : html`<span class="muted">${answers ? "0" : "–"}</span>`}</td>`}</tr>\n`;
}

// The same id may be a student who repeats the course, or another who got that id. Staff will know.
export function yearBadge([own, other]: readonly [Work, Work]): Markup | undefined {
  if (isCurrent(other)) return undefined;
  const isSameId = own.authors.some(({ id }) => other.authors.some((each) => each.id === id));
  return html`<span class="badge">${isSameId ? "same id in an earlier year" : "earlier year"}</span>`;
}
