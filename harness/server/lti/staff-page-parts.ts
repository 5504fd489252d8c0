// What both the page about the LMS and the page of one of its columns show.
import { html } from "hono/html";
import { DateTime } from "luxon";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, listOf, withCommas } from "../../support/text.ts";
import type { Services } from "../services.ts";
import { withQuery } from "../staff/paths.ts";
import { staffStyles } from "../staff/styles.ts";
import { shownTime } from "../web/parts.ts";
import { lmsPath } from "../web/paths.ts";
import type { CellState } from "./grades/cells.ts";
import type { ColumnStatus, FailureStatus } from "./grades/lms-status.ts";

export const states: Record<CellState, { label: string; tone: string }> = {
  sent: { label: "sent", tone: "passed" },
  waiting: { label: "waiting", tone: "optional" },
  refused: { label: "refused", tone: "failed" },
  outdated: { label: "outdated in the LMS", tone: "optional" },
  "no-grade": { label: "without a grade", tone: "" },
  "no-account": { label: "without an account", tone: "" },
};

export const lmsStyles = `${staffStyles}
main { overflow-wrap: anywhere; }
.column { padding: .75rem 0; border-top: 1px solid var(--line); }
.column h3 { margin: 0; font-size: 1rem; }
.column h3 .muted { font-weight: 400; }
.column .top { align-items: baseline; gap: .25rem 1rem; }
.counts { display: flex; flex-wrap: wrap; gap: .25rem; }
.counts a { text-decoration: none; }
.counts a:hover { text-decoration: underline; }
.callout .muted { font-size: .875rem; }
.cells td:first-child { width: 30%; }
.cells td:last-child { white-space: nowrap; }
@media (max-width: 40rem) { .cells td:first-child { width: auto; } }
`;

export function columnPath(id: number): string {
  return `${lmsPath}/columns/${id}`;
}

/** Each leads to the students that it counts. */
export function countLinks({ id, counts }: ColumnStatus): Markup {
  const links = (Object.keys(states) as CellState[])
    .filter((state) => counts[state] > 0)
    .map(
      (state) =>
        html`<a class="badge ${states[state].tone}" href="${withQuery(columnPath(id), { show: state })}">${withCommas(counts[state])} ${states[state].label}</a>`,
    );
  return html`<div class="counts">${links}</div>`;
}

export function failureCallout({ live, now }: Services, failure: FailureStatus): Markup {
  const { state, examples, explanation, message, since, nextTry } = failure;
  const others = failure.count - examples.length;
  const names = [...examples.map(harmlessLine), ...(others > 0 ? [count(others, "other")] : [])];
  const base = DateTime.fromMillis(now());
  const next =
    nextTry && DateTime.fromISO(nextTry).toRelative({ base, locale: "en-US", padding: 1000 });
  return html`<div class="callout ${states[state].tone}"><p><b>${state === "refused" ? "Refused" : "Waiting"} for ${listOf(names)}.</b> ${explanation}</p>
<p class="muted">${message} First tried ${shownTime(live.course, since)}. The next try is ${next ?? "due"}.</p></div>`;
}

export function askedCallout(query: Record<string, string>): Markup | false {
  return (
    query.asked !== undefined &&
    html`<div class="callout passed" role="status"><p>The grades are on their way. Reload this page to see how they fare.</p></div>`
  );
}
