import { html } from "hono/html";
import { getOrMake } from "../../../support/collections.ts";
import { harmless, harmlessLine } from "../../../support/harmless.ts";
import { count, withCommas } from "../../../support/text.ts";
import type { Markup } from "../../html/page.ts";
import type { CaseTally } from "../case-tally.ts";
import type { Roster } from "../roster.ts";
import type { StudentSummary } from "../student-summary.ts";

const shownItems = 4;

/** What to look into before the grades go out. */
export function alerts(roster: Roster, tallies: readonly CaseTally[], notices: string[]): Markup {
  const suspects = tallies
    .filter(({ isSuspect }) => isSuspect)
    .map(
      ({ title, passed, ran }) =>
        html`<b>${harmlessLine(title)}</b>: ${withCommas(passed)} of ${withCommas(ran)} pass`,
    );
  const suspicion = `Nearly everyone fails ${count(suspects.length, "case")}, which is likely a mistake in the suite`;
  return html`<div class="alerts">${[
    callout("suspects", "failed", suspicion, suspects),
    callout("ungraded", "error", "Not graded, so without a score", ungradedReasons(roster)),
    callout("notices", "", count(notices.length, "notice"), notices.map(harmless)),
  ]}</div>`;
}

function ungradedReasons(roster: Roster): Markup[] {
  const reasons = new Map<string, StudentSummary[]>();
  for (const each of roster.students) {
    if (each.state.kind !== "ungraded") continue;
    getOrMake(reasons, each.state.reason, () => []).push(each);
  }
  return [...reasons]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, students]) => {
      const [first, second] = students;
      const who =
        first && !second
          ? html`<a href="${first.link}">${harmlessLine(first.student.name || first.student.id)}</a>`
          : roster.filterButton(students, reason, count(students.length, "student"));
      return html`${who}: ${harmlessLine(reason)}`;
    });
}

function callout(
  id: string,
  tone: string,
  heading: string,
  items: (Markup | string)[],
): Markup | undefined {
  if (items.length === 0) return undefined;
  const list = (some: typeof items): Markup =>
    html`<ul>${some.map((item) => html`<li>${item}</li>`)}</ul>`;
  const rest = items.slice(shownItems);
  return html`<section id="${id}" class="callout ${tone}"><h2>${heading}</h2>${list(items.slice(0, shownItems))}
${rest.length > 0 && html`<details><summary>${withCommas(rest.length)} more</summary>${list(rest)}</details>`}</section>`;
}
