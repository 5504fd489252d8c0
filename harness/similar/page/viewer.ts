// The dialog that shows two sources side by side, and the data from which assets/viewer.js fills it.
import { html, raw } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { type Outcome, titleOf, type Work } from "../comparison.ts";
import { evidenceWord, percent } from "../summary.ts";
import type { RareAnswer } from "../wrong-answers.ts";
import type { ListedPair } from "./listed-pairs.ts";
import { yearBadge } from "./pair-table.ts";

const mostAnswers = 8;

export function viewer({ wrongAnswers }: Outcome, listed: readonly ListedPair[]): Markup {
  const shown = listed.filter(({ matches }) => matches);
  const pane = html`<section class="side"><h3></h3><div class="source" tabindex="0" role="region"></div></section>`;
  // With no "<", nothing in a source can end the element.
  const data = JSON.stringify(dataOf(shown)).replaceAll("<", "\\u003c");
  return html`<dialog id="viewer" aria-labelledby="about"><div class="tools"><h2 id="about"></h2>
<span class="steps"><button type="button" id="previous-pair" aria-keyshortcuts="K" title="Previous pair (K)">← Pair</button>
<button type="button" id="next-pair" aria-keyshortcuts="J" title="Next pair (J)">Pair →</button>
<button type="button" id="close" title="Close (Esc)">Close</button></span></div>
<div id="answers"></div>
<div class="tools"><button type="button" id="previous-match" aria-keyshortcuts="P" title="Previous match (P)">↑ Match</button>
<button type="button" id="next-match" aria-keyshortcuts="N" title="Next match (N)" autofocus>↓ Match</button>
<span class="muted" id="position" role="status"></span></div>
<div class="sides">${pane}${pane}</div></dialog>
${shown.map((pair) => about(pair, wrongAnswers.graded))}
<script type="application/json" id="data">${raw(data)}</script>`;
}

function about(pair: ListedPair, graded: number): Markup {
  const { rank, similarity, evidence, works, answers = [] } = pair;
  const rest = answers.length - mostAnswers;
  return html`<template id="about-${rank}"><span>Pair ${rank}: ${percent(similarity)} similar <span class="badge ${evidenceWord(evidence)}">${evidenceWord(evidence)} evidence</span> ${yearBadge(works)}</span>${
    answers.length > 0 &&
    html`<details open><summary>${count(answers.length, "rare wrong answer")} in common</summary>
<ul tabindex="0">${answers.slice(0, mostAnswers).map((answer) => answerItem(answer, graded))}${rest > 0 && html`<li class="muted">and ${rest} more</li>`}</ul></details>`
  }</template>\n`;
}

function answerItem({ title, shown, count: givers }: RareAnswer, graded: number): Markup {
  const code = (text: string): Markup =>
    text === "" ? html`an empty line` : html`<code>${harmlessLine(text)}</code>`;
  const what =
    "message" in shown
      ? harmlessLine(shown.message)
      : html`both gave ${code(shown.got)}${shown.expected !== undefined && html` in place of ${code(shown.expected)}`}`;
  const who = givers === 2 ? "only these two" : givers;
  return html`<li><b>${harmlessLine(title)}</b>: ${what} <span class="muted">(${who} of ${graded})</span></li>`;
}

function dataOf(pairs: readonly ListedPair[]): object {
  const works = new Map<number, Work>();
  for (const { a, b, works: both } of pairs) works.set(a, both[0]).set(b, both[1]);
  const sourceOf = (work: Work): object => ({
    title: harmlessLine(titleOf(work)),
    notices: work.notices.slice(0, 10).map(harmless),
    files: work.files.map(({ path, text }) => ({ path: harmlessLine(path), text })),
  });
  // For each side: the file, and then the start and end of each statement.
  const rangesOf = (
    { statements: { file, start, end } }: Work,
    statements: number[],
  ): unknown[] => [file[statements[0] ?? 0], ...statements.flatMap((at) => [start[at], end[at]])];
  const pairOf = ({ a, b, works: both, matches = [] }: ListedPair): object => ({
    works: [a, b],
    matches: matches.map((match) =>
      both.map((work, side) =>
        rangesOf(
          work,
          match.map((item) => item[side] ?? 0),
        ),
      ),
    ),
  });
  return {
    works: Object.fromEntries([...works].map(([at, work]) => [at, sourceOf(work)])),
    pairs: Object.fromEntries(pairs.map((pair) => [pair.rank, pairOf(pair)])),
  };
}
