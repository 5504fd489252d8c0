// The top of the page, which is about the whole class.
import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, firstFew, withCommas } from "../../support/text.ts";
import { type Cluster, clusterSimilarity } from "../clusters.ts";
import { isCurrent, type Outcome, titleOf, type Work } from "../comparison.ts";
import { highestOfEach, percent, typicalHighest } from "../summary.ts";
import type { ListedPair } from "./listed-pairs.ts";

export const mostClusters = 30;
const mostMembers = 40;
const mostNotices = 1000;
const openNotices = 3;

export function figures(outcome: Outcome, clusters: readonly Cluster[]): Markup {
  const { works, pairs } = outcome;
  const current = works.filter(isCurrent);
  const compared = current.filter(({ files }) => files.length > 0).length;
  const earlier = works.length - current.length;
  const notes = [
    ...(compared < current.length ? [`${withCommas(current.length - compared)} left out`] : []),
    ...(earlier > 0 ? [`also ${withCommas(earlier)} earlier`] : []),
  ];
  const figure = (label: string, value: string, note: string): Markup =>
    html`<div class="card"><dt>${label}</dt><dd class="value">${value}</dd><dd class="muted">${note}</dd></div>`;
  return html`<dl class="figures">
${figure("Submissions", withCommas(compared), notes.join(", ") || "none left out")}
${figure("Highest", percent(pairs[0]?.similarity ?? 0), "of any pair")}
${figure("Typical", percent(typicalHighest(outcome)), "the median submission's closest pair")}
${figure("Clusters", withCommas(clusters.length), "of three or more")}</dl>\n`;
}

export function noticeList(notices: readonly string[]): Markup | undefined {
  if (notices.length === 0) return undefined;
  const items = firstFew(notices, mostNotices, (rest) => `… and ${withCommas(rest)} more`).map(
    (text) => html`<li>${harmlessLine(text)}</li>`,
  );
  const rest = items.slice(openNotices);
  return html`<div class="alerts"><section id="notices" class="callout"><h2>${count(notices.length, "notice")}</h2><ul>${items.slice(0, openNotices)}</ul>
${rest.length > 0 && html`<details><summary>${withCommas(notices.length - openNotices)} more</summary><ul tabindex="0">${rest}</ul></details>`}</section></div>`;
}

/** Nearly all pairs are near 0, so this counts each submission once, at its highest similarity. */
export function distribution(outcome: Outcome, listed: readonly ListedPair[]): Markup {
  const bins = Array.from({ length: 10 }, (): number[] => []);
  for (const [work, similarity] of highestOfEach(outcome))
    bins[Math.min(9, Math.floor(Number.parseInt(percent(similarity), 10) / 10))]?.push(work);
  const tallest = Math.max(1, ...bins.map(({ length }) => length));
  const inList = new Set(listed.flatMap(({ a, b }) => [a, b]));
  const bars = bins.map((works, bin) => {
    const label = `Closest pair from ${bin * 10}% to ${bin === 9 ? 100 : bin * 10 + 9}%`;
    // The top tenth is kept for the number, and a single student in thousands must still show.
    const height = works.length && Math.max(1, Math.round((88 * works.length) / tallest));
    const shown = works.filter((work) => inList.has(work));
    return html`<button type="button" title="Show: ${label}" data-label="${label}" data-any="${shown.join(" ")}"${shown.length === 0 && " disabled"}><svg role="img" aria-label="${label}: ${count(works.length, "submission")}">
<rect y="${100 - height}%" width="100%" height="${height + 5}%" rx="${height && 3}"/>
<text x="50%" y="${100 - height}%" dy="-5">${height > 0 && withCommas(works.length)}</text></svg><span aria-hidden="true">${bin * 10}+</span></button>`;
  });
  return html`<section class="card" id="distribution"><h2>Distribution <span class="muted">submissions by the per cent of their closest pair</span></h2>
<div class="histogram">${bars}</div></section>`;
}

export function clusterList({ works }: Outcome, clusters: readonly Cluster[]): Markup {
  const items = clusters.slice(0, mostClusters).map(({ members, pairs }, at) => {
    const titles = members.map((member) => titleOf(works[member] as Work));
    const names = firstFew(titles, mostMembers, (rest) => `${withCommas(rest)} more`);
    const [low, high] = [pairs.at(-1), pairs[0]].map((pair) => percent(pair?.similarity ?? 0));
    const label = `Cluster ${at + 1}`;
    return html`<li><button type="button" title="Show its pairs" data-label="${label}" data-both="${members.join(" ")}">${label}</button>
<span class="muted">${count(members.length, "submission")}, ${low === high ? high : `${low} to ${high}`}</span>
<p>${harmlessLine(names.join(", "))}</p></li>`;
  });
  return html`<section class="card" id="groups"><h2>Clusters <span class="muted">three or more, linked by pairs of ${percent(clusterSimilarity)} and up</span></h2>
${items.length > 0 ? html`<ol>${items}</ol>` : html`<p class="muted">None.</p>`}
${clusters.length > mostClusters && html`<p class="muted">These are the ${mostClusters} with the highest pairs.</p>`}</section>`;
}
