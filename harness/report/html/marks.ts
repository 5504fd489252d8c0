import { html } from "hono/html";
import type { GroupResult, Report } from "../../model/report.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { markLines } from "../mark-wording.ts";
import type { Markup } from "./page.ts";

/** A card for each group whose marker's choices are shown. */
export function markCards({ groups }: Report): Markup | undefined {
  const cards = groups.filter(({ mark }) => mark).map(markCard);
  return cards.length > 0 ? html`<h2>Marked by hand</h2>${cards}` : undefined;
}

function markCard(group: GroupResult): Markup {
  const rows = markLines(group).map(
    ({ points, text }) =>
      html`<tr><td>${harmless(text.trim())}</td><td class="number">${points}</td></tr>`,
  );
  return html`<section class="card"><table class="list mark-lines">
<thead><tr><th>${harmlessLine(group.name)}</th><th class="number">${group.mark?.score} / ${group.maxScore}</th></tr></thead>
<tbody>${rows}</tbody></table></section>\n`;
}
