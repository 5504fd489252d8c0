import { html } from "hono/html";
import { meanScore } from "../../../model/scoring.ts";
import { middleOf } from "../../../support/collections.ts";
import { withCommas } from "../../../support/text.ts";
import type { Markup } from "../../html/page.ts";
import type { Roster } from "../roster.ts";
import type { StudentSummary, WorkState } from "../student-summary.ts";

/** The headline figures. A student without a score is in no average. */
export function figures(
  roster: Roster,
  maxScore: number,
  { hasCases, hasRubric }: { hasCases: boolean; hasRubric: boolean },
): Markup {
  const { students } = roster;
  const scores = students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = middleOf(scores);
  const inState = (...kinds: WorkState["kind"][]): StudentSummary[] =>
    students.filter((each) => kinds.includes(each.state.kind));
  const headcount = (label: string, some: StudentSummary[], note: string, tone: string): Markup =>
    figure(label, roster.filterButton(some, label, withCommas(some.length)), note, some[0] && tone);
  const late = students.filter(({ student }) => student.late).length;
  const lacking = inState("missing-file").length;
  const unbuiltNote =
    lacking > 0 ? `${withCommas(lacking)} for a missing file` : "scored on what ran";
  const unmarked = students.filter(({ isUnmarked }) => isUnmarked);
  return html`<dl class="figures">
${figure("Students", withCommas(students.length), `${late > 0 ? withCommas(late) : "none"} late`)}
${figure("Mean", meanOf(scores), students.length > 0 ? `out of ${maxScore}` : "")}
${figure("Median", meanOf(middle), scores.length > 0 ? `from ${scores[0]} to ${scores.at(-1)}` : "")}
${hasCases && headcount(hasRubric ? "Cases pass" : "Perfect", inState("perfect"), "pass all required cases", "passed")}
${hasCases && headcount("Did not build", inState("unbuilt", "missing-file"), unbuiltNote, "failed")}
${hasRubric && headcount("Unmarked", unmarked, "left out of the averages", "optional")}
${headcount("Not graded", inState("ungraded"), "left out of the averages", "error")}
</dl>\n`;
}

function figure(label: string, value: Markup | string, note: string, tone = ""): Markup {
  return html`<div class="card ${tone}"><dt>${label}</dt><dd class="value">${value}</dd><dd class="muted">${note}</dd></div>`;
}

function meanOf(scores: readonly number[]): string {
  return scores.length === 0 ? "–" : String(meanScore(scores));
}
