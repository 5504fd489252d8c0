import { html } from "hono/html";
import { harmlessLine } from "../../../support/harmless.ts";
import { count, firstFew, withCommas } from "../../../support/text.ts";
import { diffTable } from "../../html/diff.ts";
import type { Markup } from "../../html/page.ts";
import { sectionMarkup } from "../../html/problem.ts";
import { messageSection } from "../../sections.ts";
import { type Cluster, type Clusters, maxClusters } from "../clusters.ts";
import type { Roster } from "../roster.ts";

const namedCases = 6;

export function clusterList(roster: Roster, { throughout, inPart }: Clusters): Markup {
  const column = (id: string, heading: string, note: string, clusters: Cluster[]): Markup =>
    html`<section id="${id}"><h2>${heading} <span class="muted">${note}</span></h2>
${clusters.map((cluster, rank) => clusterCard(roster, cluster, rank === 0))}
${clusters.length === 0 && html`<p class="card muted">None.</p>`}
${clusters.length === maxClusters && html`<p class="muted">These are the ${maxClusters} largest clusters.</p>`}</section>`;
  return html`<div class="pair" id="clusters">
${column("throughout", "Same wrong answers throughout", "usually one misconception", throughout)}
${column("in-part", "Same wrong answer to a case", "whatever else they got wrong", inPart)}</div>`;
}

function clusterCard(roster: Roster, cluster: Cluster, isOpen: boolean): Markup | undefined {
  const { students, answers } = cluster;
  const [first, ...others] = answers;
  if (!first) return undefined;
  const { tally, answer } = first;
  const more = others.length > 0 ? ` and ${count(others.length, "more case")}` : "";
  const titles = others.map((other) => other.tally.title);
  const named = firstFew(titles, namedCases, (rest) => `${withCommas(rest)} more`);
  const label = `Same wrong answer to ${tally.title}${more}`;
  return html`<details class="card problem ${tally.optional ? "optional" : "failed"}"${isOpen ? " open" : ""}>
<summary>${count(students.length, "student")} <span class="badge">${answer.label}</span>
<span class="where">${harmlessLine(tally.title)}<span class="muted">${more}</span></span></summary>
${sectionMarkup(messageSection(answer.message))}${answer.diffs.map((diff) => diffTable(diff, "Theirs"))}
<div class="inputs">${answer.input.map((section) => html`<div>${sectionMarkup(section)}</div>`)}</div>
${named.length > 0 && html`<p class="muted">Also the same on: ${harmlessLine(named.join("; "))}</p>`}
<p class="action">${roster.filterButton(students, label, "Show these students")}</p></details>\n`;
}
