import { html } from "hono/html";
import type { CasePart, CaseResult, Report } from "../../model/report.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { firstLine } from "../../support/text.ts";
import {
  furtherFailures,
  othersLabel,
  problemsHeading,
  problemTitle,
  summaryOf,
} from "../problem-wording.ts";
import { casesOf, type Problem } from "../problems.ts";
import { type Section, sectionsOf } from "../sections.ts";
import {
  caseOptionalLabel,
  caseTitle,
  caseTone,
  failureLabel,
  partTone,
  toneSymbols,
} from "../wording.ts";
import { diffTable } from "./diff.ts";
import type { Markup } from "./page.ts";
import { transcriptMarkup } from "./transcript.ts";

// A page with thousands of diffs is too slow to open.
const maxOthersInFull = 30;

/** The list that opens a report. Each entry leads to its card. */
export function problemList(report: Report, problems: readonly Problem[]): Markup | undefined {
  const further = furtherFailures(report).map((line) => html`<p>${harmlessLine(line)}</p>`);
  if (problems.length === 0 && further.length === 0) return undefined;
  const items = problems.map((problem) => {
    const { extent, gist } = summaryOf(report, problem);
    return html`<li class="${caseTone(problem.shown)}"><a href="#${anchorOf(report, problem.shown)}">${harmlessLine(extent)}</a>: ${harmlessLine(gist)}</li>`;
  });
  return html`<section class="card">${items.length > 0 && html`<b>${problemsHeading(problems)}</b><ol class="causes">${items}</ol>`}
${further}</section>\n`;
}

export function problemCard(
  report: Report,
  problem: Problem,
  { isOpen, rerun }: { isOpen: boolean; rerun: string | undefined },
): Markup {
  const { shown } = problem;
  const badges = [failureLabel(shown), caseOptionalLabel(report, shown)].map(
    (label) => label && html` <span class="badge">${label}</span>`,
  );
  return html`<details id="${anchorOf(report, shown)}" class="card problem ${caseTone(shown)}"${isOpen ? " open" : ""}>
<summary>${harmlessLine(problemTitle(report, problem))}${badges}</summary>
${sectionsOf(shown, { seed: report.seed, rerun }).map(sectionMarkup)}${otherCases(report, problem, rerun)}
</details>\n`;
}

function anchorOf({ cases }: Report, result: CaseResult): string {
  return `case-${cases.indexOf(result) + 1}`;
}

export function sectionMarkup(section: Section): Markup {
  switch (section.kind) {
    case "message":
      return html`<p>${harmlessLine(section.headline)}</p>${section.detail && listing(section.detail)}`;
    case "parts":
      return html`<div class="label">${section.label}</div><ul class="parts">${section.isBrief ? foldedParts(section.parts) : section.parts.map(partItem)}</ul>`;
    case "transcript":
      return transcriptMarkup(section.lines);
    case "diff":
      return diffTable(section.diff);
    case "remark":
      return html`<p><b>${section.label}:</b> ${harmless(section.text)}</p>`;
    case "listing":
    case "command":
      return html`<div class="label">${harmlessLine(section.label)}</div>${listing(section.text, section.kind)}`;
  }
}

function partItem(part: CasePart): Markup {
  return html`<li class="${partTone(part)}">${partTitle(part)}${part.message && listing(part.message)}</li>`;
}

function partTitle(part: CasePart): Markup {
  return html`<span class="toned" role="img" aria-label="${part.status}">${toneSymbols[partTone(part)]}</span>
${harmlessLine(part.name)}`;
}

/** A line for each failure, which opens to the rest of it, and one line for all that passed. */
function foldedParts(parts: readonly CasePart[]): Markup {
  const passed = parts.filter(({ status }) => status === "passed");
  const failures = parts
    .filter(({ status }) => status !== "passed")
    .map(
      (part) =>
        html`<li class="${partTone(part)}"><details><summary>${partTitle(part)} <span class="muted">${harmlessLine(firstLine(part.message))}</span></summary>${listing(part.message ?? "")}${part.diffs?.map((diff) => diffTable(diff))}</details></li>`,
    );
  return html`${failures}${passed.length > 0 && html`<li><details><summary class="muted">${passed.length} passed</summary><ul class="parts">${passed.map(partItem)}</ul></details></li>`}`;
}

// A browser drops the first newline after <pre>. This one is there to spare the text's own.
function listing(text: string, kind = "listing"): Markup {
  return html`<pre class="${kind}">\n${harmless(text)}</pre>`;
}

function otherCases(
  report: Report,
  problem: Problem,
  rerun: string | undefined,
): Markup | undefined {
  const { shown, others } = problem;
  if (others.length === 0) return undefined;
  const wasRun = shown.status === "failed";
  const items = (wasRun ? others : casesOf(problem)).map((result, at) => {
    const title = harmlessLine(caseTitle(report, result));
    if (!wasRun) return html`<li>${title}</li>`;
    const line = html`${title} <span class="muted">${harmlessLine(firstLine(result.message))}</span>`;
    if (at >= maxOthersInFull) return html`<li>${line}</li>`;
    const sections = sectionsOf(result, { seed: report.seed, rerun }).map(sectionMarkup);
    return html`<li><details><summary>${line}</summary>${sections}</details></li>`;
  });
  return html`<details class="repeats"><summary>${wasRun ? othersLabel(problem) : "Which cases"}</summary><ul class="names">${items}</ul></details>`;
}
