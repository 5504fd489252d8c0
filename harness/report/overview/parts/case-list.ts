import { html } from "hono/html";
import { byCodeUnits } from "../../../support/collections.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { count, withCommas } from "../../../support/text.ts";
import type { Markup } from "../../html/page.ts";
import type { CaseTally, PartTally } from "../case-tally.ts";
import type { Roster } from "../roster.ts";

/** The pass rate of each case, and under it of each of its parts, the hardest first. */
export function caseList(roster: Roster, tallies: readonly CaseTally[]): Markup {
  const rows = tallies
    .toSorted((a, b) => a.passRate - b.passRate)
    .map((tally) => caseRow(roster, tally));
  return html`<section class="card" id="cases"><h2>${count(tallies.length, "case")}, hardest first <span class="muted">among those whose program ran</span></h2>
<ol class="cases" tabindex="0" aria-label="Cases, hardest first">${rows}</ol></section>`;
}

function caseRow(roster: Roster, tally: CaseTally): Markup {
  const { title, optional, passed, ran, isSuspect } = tally;
  const name = roster.filterButton(tally.failers, `Failed ${title}`, harmlessLine(title));
  const badge = isSuspect
    ? html` <span class="badge failed">check the suite</span>`
    : optional && html` <span class="badge optional">${optional}</span>`;
  return html`<li><span>${name}${badge}</span>${rate(passed, ran)}</li>\n${partRows(roster, tally)}`;
}

function partRows(roster: Roster, { title, parts }: CaseTally): Markup[] {
  const rateOf = ({ passed, failers }: PartTally): number =>
    passed / (passed + failers.length || 1);
  return [...(parts.size > 1 ? parts.values() : [])]
    .sort((a, b) => rateOf(a) - rateOf(b) || byCodeUnits(a.name, b.name))
    .map(({ name, passed, failers }) => {
      const button = roster.filterButton(failers, `Failed ${title} › ${name}`, harmlessLine(name));
      return html`<li class="part"><span>${button}</span>${rate(passed, passed + failers.length)}</li>\n`;
    });
}

function rate(passed: number, ran: number): Markup {
  if (ran === 0) return html`<span class="muted unrun">ran for nobody</span>`;
  // Rounded down, so that 100% means everyone.
  const percent = Math.floor((100 * passed) / ran);
  return html`<span class="muted">${withCommas(passed)}/${withCommas(ran)}</span><svg class="bar" aria-hidden="true"><rect width="${percent}%" height="8"/></svg><b>${percent}%</b>`;
}
