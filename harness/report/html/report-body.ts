import { html } from "hono/html";
import { describeAdjustments } from "../../model/adjustments.ts";
import { isUnmarked } from "../../model/marks.ts";
import type { GroupResult, Report } from "../../model/report.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { hasPointsToShow, maxScoreSoFar, unmarkedNote } from "../mark-wording.ts";
import type { RenderOptions } from "../options.ts";
import { passedTitle } from "../passed-title.ts";
import { outlineOf } from "../problems.ts";
import { messageSection } from "../sections.ts";
import {
  circumstances,
  groupPasses,
  groupRemarks,
  groupScore,
  groupTone,
  isAllByHand,
  isFlat,
  isUndecided,
  notTheGrade,
  passedLine,
  percentage,
  tipsOf,
  toneSymbols,
  whyNoScore,
} from "../wording.ts";
import { markCards } from "./marks.ts";
import type { Markup } from "./page.ts";
import { problemCard, problemList, sectionMarkup } from "./problem.ts";

const maxOpen = 5;
const statusLabels = { passed: "Passed", failed: "Failed", error: "Not graded" };

/** A report, for any page whose shell has the report's styles. */
export function reportBody(report: Report, { rerun, full, student }: RenderOptions = {}): Markup {
  const { problems, later } = outlineOf(report, full);
  const notices = report.notices.map(
    (notice) => html`<div class="callout optional">${sectionMarkup(messageSection(notice))}</div>`,
  );
  const cards = problems.map((problem, at) =>
    problemCard(report, problem, { isOpen: full || at < maxOpen, rerun }),
  );
  const bonusCards = later.map((problem) => problemCard(report, problem, { isOpen: false, rerun }));
  return html`${header(report, student)}${adjustmentList(report)}${problemList(report, outlineOf(report).problems)}
${cards.length > 0 && html`<h2>What went wrong</h2>`}${cards}${tipList(report)}${markCards(report)}${notices}${groupTable(report)}
${bonusCards.length > 0 && html`<h2>Optional work</h2>`}${bonusCards}${passList(report)}
<p class="muted">${harmlessLine(circumstances(report).join(" · "))}</p>`;
}

function header(report: Report, student: string | undefined): Markup {
  const { assignment, status, score, hasHiddenCases } = report;
  const maxScore = maxScoreSoFar(report);
  const hasScore = score !== null && hasPointsToShow(report);
  const isPartial = hasHiddenCases || isUnmarked(report);
  const filled =
    !hasScore || maxScore === 0 || isPartial ? undefined : Math.min(100, (100 * score) / maxScore);
  const remark = isPartial ? "so far" : percentage(report);
  const badge = badgeOf(report);
  const whyPartial = isUnmarked(report) ? unmarkedNote(report) : notTheGrade;
  return html`<header class="card ${isUndecided(report) ? "undecided" : status}"><div class="top">
<div><h1>${harmlessLine(assignment)}</h1>${student && html`<p><b>${harmlessLine(student)}</b></p>`}
<p>${badge && html`<span class="badge${status !== "error" && isUnmarked(report) && " optional"}">${badge}</span>`} ${passedLine(report)}</p></div>
${hasScore && html`<div class="score">${score} / ${maxScore} <span class="muted">${remark}</span></div>`}
</div>
${filled !== undefined && html`<svg class="bar" aria-hidden="true"><rect width="${filled.toFixed(1)}%" height="8"/></svg>`}
${score === null && html`<div class="callout"><p>${harmless(whyNoScore(report))}</p></div>`}
${score !== null && isPartial && html`<p><b>${whyPartial}</b></p>`}
</header>\n`;
}

function badgeOf(report: Report): string | undefined {
  if (report.status === "error") return statusLabels.error;
  if (isUnmarked(report)) return "Not marked yet";
  if (isAllByHand(report)) return "Marked";
  return isUndecided(report) ? undefined : statusLabels[report.status];
}

function adjustmentList(report: Report): Markup | undefined {
  const { adjustments, scoreBeforeAdjustments: before } = report;
  if (!adjustments) return undefined;
  const items = describeAdjustments(report).map((each) => html`<li>${harmless(each)}</li>`);
  const from = typeof before === "number" && ` from ${before}`;
  return html`<section class="card"><b>The score was adjusted${from}</b><ul class="tips">${items}</ul></section>`;
}

function groupTable(report: Report): Markup | undefined {
  const saysMore = report.groups.some((group) => groupRemarks(report, group).length > 0);
  if (report.groups.length === 0 || (isFlat(report) && !saysMore)) return undefined;
  return html`<section class="card"><table class="list">
<thead><tr><th>Group</th><th class="number">${report.groups.some(({ rubric }) => !rubric) && "Passed"}</th><th class="number">${report.score !== null && "Score"}</th></tr></thead>
<tbody>${report.groups.map((group) => groupRow(report, group))}</tbody></table></section>\n`;
}

function groupRow(report: Report, group: GroupResult): Markup {
  const tone = groupTone(group);
  return html`<tr class="${tone}"><th scope="row"><span class="toned">${toneSymbols[tone]}</span>
${harmlessLine(group.name)} <span class="muted">${groupRemarks(report, group).join(", ")}</span></th>
<td class="number">${groupPasses(group)}</td><td class="number">${groupScore(report, group)}</td></tr>\n`;
}

function tipList(report: Report): Markup | undefined {
  const tips = tipsOf(report).map((tip) => html`<li>${harmless(tip)}</li>`);
  if (tips.length === 0) return undefined;
  return html`<section class="card"><b>Tips</b><ul class="tips">${tips}</ul></section>`;
}

function passList(report: Report): Markup | undefined {
  const names = report.cases
    .filter(({ status }) => status === "passed")
    .map((result) => html`<li>${harmlessLine(passedTitle(report, result))}</li>`);
  if (names.length === 0) return undefined;
  return html`<h2>What went right</h2><details class="card problem passed">
<summary>${count(names.length, "case")} <span class="badge">passed</span></summary>
<ul class="names">${names}</ul></details>`;
}
