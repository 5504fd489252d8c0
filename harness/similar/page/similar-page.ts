import { html } from "hono/html";
import { type Markup, type PageParts, pageFile, scriptAsset } from "../../report/html/page.ts";
import { overviewStyles } from "../../report/overview/styles.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { clustersOf } from "../clusters.ts";
import { noticesOf, type Outcome } from "../comparison.ts";
import { caution } from "../summary.ts";
import { clusterList, distribution, figures, mostClusters, noticeList } from "./class-parts.ts";
import { listedPairs } from "./listed-pairs.ts";
import { pairTable } from "./pair-table.ts";
import { similarStyles } from "./styles.ts";
import { viewer } from "./viewer.ts";

export interface PageOptions {
  assignmentName: string;
  notices: string[];
  /** On the course server: when the submissions were taken, and where the sheet is. */
  server?: { time: string; sheetPath: string };
}

/** One file that loads nothing. */
export function similarPage(outcome: Outcome, options: PageOptions): string {
  return pageFile(similarPageParts(outcome, options));
}

export function similarPageParts(outcome: Outcome, options: PageOptions): PageParts {
  const { assignmentName, notices, server } = options;
  const clusters = clustersOf(outcome.pairs);
  const listed = listedPairs(outcome, clusters.slice(0, mostClusters));
  return {
    title: `${assignmentName}: similar work`,
    styles: overviewStyles + similarStyles,
    script: script(),
    body: String(html`<header><h1>${harmlessLine(assignmentName)} <span class="muted">similar work${server && `, as of ${server.time}`}</span></h1>
<nav>${server && html`<a href="${server.sheetPath}">pairs.csv</a>`} <a href="#pairs">Pairs</a> <a href="#method">How to read this</a></nav></header>
<p class="callout caution">${caution} Nothing here changes a score.</p>
${figures(outcome, clusters)}${noticeList([...notices, ...noticesOf(outcome, 20)])}
<div class="pair">${distribution(outcome, listed)}${clusterList(outcome, clusters)}</div>
${pairTable(outcome, listed)}${method(outcome)}${viewer(outcome, listed)}`),
  };
}

function method({ wrongAnswers }: Outcome): Markup {
  const answers =
    wrongAnswers.graded > 0
      ? `Cases in which both gave the same wrong answer, and at most ${wrongAnswers.mostForRare} submissions did. One misconception can cause several. They do not change the similarity.`
      : "Once the class is graded, each pair shows the wrong answers that the two share and few others gave.";
  return html`<section class="card" id="method"><h2>How to read this</h2><dl>
<dt>Similarity</dt><dd>How much of the smaller submission's structure is also in the other. It is lowered where there is little evidence. Names, comments, layout, the order of functions and unused lines play no part.</dd>
<dt>Evidence</dt><dd>How much the two share. Code counts for less the more students have it. Starter code, provided files and what much of the class has count for nothing. Short solutions that were written apart often agree on a little.</dd>
<dt>Rare wrong answers</dt><dd>${answers}</dd></dl></section>`;
}

function script(): string {
  return ["table.js", "viewer.js"]
    .map((name) => `{\n${scriptAsset(`similar/page/assets/${name}`)}}`)
    .join("\n");
}
