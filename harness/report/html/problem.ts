import { html } from "hono/html";
import type { CasePart, CaseResult, Report } from "../../model/report.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { isShared, type Problem, problemTitle } from "../problems.ts";
import { inputSections, type Section, sectionsOf } from "../sections.ts";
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

export function problemCard(
  report: Report,
  problem: Problem,
  { isOpen, rerun }: { isOpen: boolean; rerun: string | undefined },
): Markup {
  const { first } = problem;
  const optional = caseOptionalLabel(report, first);
  const tone = caseTone(first);
  const badges = [failureLabel(first), optional].map(
    (label) => label && html` <span class="badge">${label}</span>`,
  );
  return html`<details class="card problem ${tone}"${isOpen ? " open" : ""}>
<summary>${harmlessLine(problemTitle(report, problem))}${badges}</summary>
${sectionsOf(first, { seed: report.seed, rerun }).map(sectionMarkup)}${repeatList(report, problem)}
</details>\n`;
}

export function sectionMarkup(section: Section): Markup {
  switch (section.kind) {
    case "message":
      return html`<p>${harmlessLine(section.headline)}</p>${section.detail && listing(section.detail)}`;
    case "parts":
      return html`<div class="label">${section.label}</div><ul class="parts">${section.parts.map(partItem)}</ul>`;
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
  const tone = partTone(part);
  return html`<li class="${tone}"><span class="toned" role="img" aria-label="${part.status}">${toneSymbols[tone]}</span>
${harmlessLine(part.name)}${part.message && listing(part.message)}</li>`;
}

// A browser drops the first newline after <pre>. This one is there to spare the text's own.
function listing(text: string, kind = "listing"): Markup {
  return html`<pre class="${kind}">\n${harmless(text)}</pre>`;
}

function repeatList(report: Report, problem: Problem): Markup | undefined {
  const { first, repeats } = problem;
  if (repeats.length === 0) return undefined;
  const item = (result: CaseResult): Markup => {
    const input = result.input && inputSections(result.input).map(sectionMarkup);
    return html`<li>${harmlessLine(caseTitle(report, result))}${input}</li>`;
  };
  const [summary, listed] = isShared(problem)
    ? ["Which cases", [first, ...repeats]]
    : [`${count(repeats.length, "more case")} failed the same as this one`, repeats];
  return html`<details class="repeats"><summary>${summary}</summary><ul class="names">${listed.map(item)}</ul></details>`;
}
