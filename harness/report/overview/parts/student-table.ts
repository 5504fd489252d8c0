import { html, raw } from "hono/html";
import type { GroupResult } from "../../../model/report.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import type { Markup } from "../../html/page.ts";
import { optionalLabel } from "../../wording.ts";
import type { Roster } from "../roster.ts";
import type { StudentSummary, WorkState } from "../student-summary.ts";

export type GroupColumn = Pick<GroupResult, "name" | "maxScore" | "bonus"> & { isByHand: boolean };

type Badge = [text: string, tone: string, detail?: string];

/** One student, as assets/table.js reads them. */
interface Row {
  name: string;
  id: string;
  aliases: string[];
  link: string;
  badges: Badge[];
  /** The total, then each group. For a group that is worth nothing, the per cent of cases passed. */
  values: (number | null)[];
  /** How each group went, from 0 for nothing to 4 for everything. */
  levels: number[];
}

/** The frame of the table, and its data. The script fills it, a page at a time. */
export function studentTable(roster: Roster, groups: GroupColumn[], maxScore: number): Markup {
  // A lone group would only repeat the total.
  const columns = groups.length > 1 ? groups : [];
  const rows = roster.students.map((each) => rowOf(each, columns));
  const data = JSON.stringify(rows).replaceAll("<", "\\u003c");
  return html`<section class="card" id="students"><div class="tools"><h2>Students</h2>
<input id="search" type="search" placeholder="Search names, ids, “late”…" aria-label="Search the students" autocomplete="off">
<button type="button" id="filter" title="Remove this filter" hidden></button>
<span id="status" class="muted" role="status"></span>
<span id="pages" hidden><button type="button" id="previous">Previous</button> <button type="button" id="next">Next</button></span></div>
<noscript><p>This table needs JavaScript.</p></noscript>
<div class="scroller" tabindex="0" role="region" aria-label="Scores by student and group"><table>
<thead><tr>${heading("Student", "name")}${heading("Score", `of ${maxScore}`)}${columns.map(groupHeading)}</tr></thead>
<tbody></tbody></table></div>
<script type="application/json" id="rows">${raw(data)}</script></section>\n`;
}

function groupHeading({ name, maxScore, bonus, isByHand }: GroupColumn): Markup {
  const worth =
    maxScore === 0 && !isByHand
      ? "% passed"
      : `${optionalLabel(maxScore, bonus) ?? "of"} ${maxScore}`;
  return heading(name, worth);
}

function heading(name: string, note: string): Markup {
  return html`<th scope="col"><button type="button">${harmlessLine(name)} <span class="muted">${note}</span></button></th>`;
}

function rowOf(summary: StudentSummary, columns: GroupColumn[]): Row {
  const { student, link, score, groupScores, state, adjustments } = summary;
  const cells = columns.map(({ name, maxScore, isByHand }) => {
    const { score: earned = null, share = 0 } = groupScores.get(name) ?? {};
    const value = earned !== null && maxScore === 0 && !isByHand ? Math.floor(100 * share) : earned;
    return { value, level: share >= 1 ? 4 : Math.ceil(share * 3) };
  });
  const badges = stateBadges(state);
  if (summary.isUnmarked) badges.push(["unmarked", "optional"]);
  if (student.late) badges.push(["late", "optional"]);
  if (adjustments.length > 0)
    badges.push(["adjusted", "", adjustments.map(harmlessLine).join("\n")]);
  return {
    name: harmlessLine(student.name || student.id),
    id: harmlessLine(student.id),
    aliases: student.aliases,
    link,
    badges,
    values: [score, ...cells.map(({ value }) => value)],
    levels: cells.map(({ level }) => level),
  };
}

function stateBadges(state: WorkState): Badge[] {
  if (state.kind === "ungraded") return [["not graded", "error", harmlessLine(state.reason)]];
  if (state.kind === "unbuilt") return [["did not build", "failed"]];
  return state.kind === "missing-file" ? [["missing file", "failed"]] : [];
}
