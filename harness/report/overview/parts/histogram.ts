import { html } from "hono/html";
import { count, withCommas } from "../../../support/text.ts";
import type { Markup } from "../../html/page.ts";
import type { Roster } from "../roster.ts";
import type { StudentSummary } from "../student-summary.ts";

const fullMarks = 10;
const overFullMarks = 11;

/** A bar for each tenth of the maximum, one for full marks, and one for any score above them. */
export function histogram(roster: Roster, maxScore: number): Markup {
  const bins = Array.from({ length: overFullMarks + 1 }, (): StudentSummary[] => []);
  for (const each of roster.students) {
    if (each.score !== null) bins[binOf(each.score, maxScore)]?.push(each);
  }
  if (bins[overFullMarks]?.length === 0) bins.pop();
  const tallest = Math.max(1, ...bins.map(({ length }) => length));
  const bars = bins.map((students, bin) => {
    const [tick, range] = wordsFor(bin);
    // The top tenth is kept for the number, and a single student in thousands must still show.
    const height = students.length && Math.max(1, Math.round((88 * students.length) / tallest));
    const bar = html`<svg role="img" aria-label="${range}: ${count(students.length, "student")}">
<rect class="${bin >= fullMarks ? "full" : ""}" y="${100 - height}%" width="100%" height="${height + 5}%" rx="${height && 3}"/>
<text x="50%" y="${100 - height}%" dy="-5">${height > 0 && withCommas(students.length)}</text></svg><span aria-hidden="true">${tick}</span>`;
    return roster.filterButton(students, range, bar);
  });
  const unmarked = roster.students.filter(({ isUnmarked }) => isUnmarked).length;
  const leftOut = unmarked > 0 && `, without ${count(unmarked, "unmarked student")}`;
  return html`<section class="card" id="scores"><h2>Scores <span class="muted">students by per cent of ${count(maxScore, "point")}${leftOut}</span></h2>
<div class="histogram">${bars}</div></section>`;
}

// In hundredths, so that 0.3 out of 3 is a tenth exactly.
function binOf(score: number, maxScore: number): number {
  if (score >= maxScore) return score > maxScore ? overFullMarks : fullMarks;
  return Math.max(0, Math.floor((10 * Math.round(score * 100)) / Math.round(maxScore * 100)));
}

function wordsFor(bin: number): [tick: string, range: string] {
  if (bin === overFullMarks) return [">100", "Scored over 100%"];
  if (bin === fullMarks) return ["100", "Scored 100%"];
  return [`${bin * 10}+`, `Scored from ${bin * 10}% to under ${bin * 10 + 10}%`];
}
