import type { CaseResult, Report } from "../../model/report.ts";
import { sumOf } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, firstFew, firstLine, indented, listOf } from "../../support/text.ts";
import type { RenderOptions } from "../options.ts";
import {
  isShared,
  mostTelling,
  type Problem,
  problemsOf,
  problemTitle,
  untriedBonuses,
} from "../problems.ts";
import { messageSection } from "../sections.ts";
import {
  caseOptionalLabel,
  caseTitle,
  caseTone,
  circumstances,
  failureLabel,
  isFlat,
  toneSymbols,
} from "../wording.ts";
import { clipped, wrapped } from "./columns.ts";
import { failureLines, sectionLines } from "./failure.ts";
import { narrowed, type Style, styleOf, toneColours } from "./style.ts";
import { summaryParagraphs } from "./summary.ts";

const maxInFull = 5;
const maxInBrief = 10;
const maxPassesListed = 10;
const maxRepeatsNamed = 5;

export function renderTerminal(report: Report, options: RenderOptions): string {
  const style = styleOf(options);
  const all = problemsOf(report);
  const untried = untriedBonuses(report, all);
  const folded = new Set([...untried.values()].flat());
  const problems = all.filter((problem) => !folded.has(problem));
  const inFull = mostTelling(problems, maxInFull);
  const paragraphs = [
    [
      style.paint.bold(harmlessLine(report.assignment)),
      ...circumstances(report).map((line) => style.paint.dim(harmlessLine(line))),
    ],
    ...report.notices.map((notice) => noticeLines(notice, style)),
    passLines(report, style),
    ...problems
      .filter((problem) => inFull.has(problem))
      .map((problem) => problemLines(report, problem, options.rerun, style)),
    briefLines(
      report,
      problems.filter((problem) => !inFull.has(problem)),
      style,
    ),
    untriedLines(report, untried, style),
    ...summaryParagraphs(report, style),
  ];
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function noticeLines(notice: string, style: Style): string[] {
  const [first, ...rest] = sectionLines(messageSection(notice), narrowed(style, 6));
  return [`${style.paint.yellow.bold("Note:")} ${first}`, ...indented(rest, " ".repeat(6))];
}

function passLines(report: Report, { paint }: Style): string[] {
  const passed = report.cases.filter(({ status }) => status === "passed");
  if (passed.length > maxPassesListed) return [];
  return passed.map((result) => `${paint.green("✓")} ${harmlessLine(caseTitle(report, result))}`);
}

function problemLines(
  report: Report,
  problem: Problem,
  rerun: string | undefined,
  style: Style,
): string[] {
  const body = failureLines(problem.first, { seed: report.seed, rerun }, narrowed(style));
  const repeats = isShared(problem) ? [] : repeatLines(problem, narrowed(style));
  return [heading(report, problem, style), ...indented([...body, ...repeats])];
}

function heading(report: Report, problem: Problem, { paint }: Style): string {
  const { first } = problem;
  const optional = caseOptionalLabel(report, first);
  const tone = caseTone(first);
  const colour = paint[toneColours[tone]];
  const title = clipped(harmlessLine(problemTitle(report, problem)), 200);
  const label = failureLabel(first) + (optional ? ` (${optional})` : "");
  return `${colour.bold(toneSymbols[tone])} ${paint.bold(title)}: ${colour(label)}`;
}

function repeatLines({ first, repeats }: Problem, { paint, width }: Style): string[] {
  if (repeats.length === 0) return [];
  const quoted = ({ name }: CaseResult): string => `"${clipped(harmlessLine(name), 60)}"`;
  const names = firstFew(repeats.map(quoted), maxRepeatsNamed, (rest) => count(rest, "more case"));
  const text = `${listOf(names)} failed the same as ${quoted(first)}.`;
  return wrapped(text, width).map((line) => paint.red(line));
}

function briefLines(report: Report, problems: readonly Problem[], style: Style): string[] {
  if (problems.length === 0) return [];
  const lines = problems.slice(0, maxInBrief).flatMap((problem) => {
    const others = isShared(problem) ? 0 : problem.repeats.length;
    return [
      heading(report, problem, style) + (others > 0 ? `, and ${others} more like it` : ""),
      `  ${clipped(harmlessLine(firstLine(problem.first.message)), style.width - 2)}`,
    ];
  });
  const unlisted = sumOf(problems.slice(maxInBrief), (each) => each.repeats.length + 1);
  if (unlisted > 0) lines.push(`… and ${count(unlisted, "more case")}`);
  return [
    ...lines,
    style.paint.dim("See one in full with --only NAME, or all with --format html."),
  ];
}

function untriedLines(report: Report, untried: Map<string, Problem[]>, style: Style): string[] {
  if (untried.size === 0) return [];
  const colour = style.paint[toneColours.optional];
  const lines = [...untried].flatMap(([group, problems]) => {
    const title = isFlat(report) ? "Bonus cases" : clipped(harmlessLine(group), 200);
    const reason = harmlessLine(firstLine(problems[0]?.first.message));
    return [
      `${colour.bold(toneSymbols.optional)} ${style.paint.bold(title)}: ${colour("nothing passes yet (bonus)")}`,
      `  ${clipped(reason, style.width - 2)}`,
    ];
  });
  return [
    ...lines,
    style.paint.dim("See a bonus in full with --only NAME, or with --format html."),
  ];
}
