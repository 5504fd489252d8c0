import { html } from "hono/html";
import { harmlessLine } from "../../../support/harmless.ts";
import { count, withCommas } from "../../../support/text.ts";
import type { Markup } from "../../html/page.ts";
import type { CaseTally } from "../case-tally.ts";
import type { Roster } from "../roster.ts";

/** The pass rate of each case, the hardest first. */
export function caseList(roster: Roster, tallies: readonly CaseTally[]): Markup {
  const rows = tallies
    .toSorted((a, b) => a.passRate - b.passRate)
    .map((tally) => caseRow(roster, tally));
  return html`<section class="card" id="cases"><h2>${count(tallies.length, "case")}, hardest first <span class="muted">among those whose program ran</span></h2>
<ol class="cases" tabindex="0" aria-label="Cases, hardest first">${rows}</ol></section>`;
}

function caseRow(roster: Roster, tally: CaseTally): Markup {
  const { title, optional, passed, ran, isSuspect } = tally;
  // Rounded down, so that 100% means everyone.
  const percent = ran && Math.floor((100 * passed) / ran);
  const name = roster.filterButton(tally.failers, `Failed ${title}`, harmlessLine(title));
  const badge = isSuspect
    ? html` <span class="badge failed">check the suite</span>`
    : optional && html` <span class="badge optional">${optional}</span>`;
  const rate =
    ran === 0
      ? html`<span class="muted unrun">ran for nobody</span>`
      : html`<span class="muted">${withCommas(passed)}/${withCommas(ran)}</span><svg class="bar" aria-hidden="true"><rect width="${percent}%" height="8"/></svg><b>${percent}%</b>`;
  return html`<li><span>${name}${badge}</span>${rate}</li>\n`;
}
