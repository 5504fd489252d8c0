import type { Report } from "../../model/report.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { indented, listOf } from "../../support/text.ts";
import type { RenderOptions } from "../options.ts";
import { passedTitle } from "../passed-title.ts";
import { gistOf } from "../problem-wording.ts";
import { type Outline, outlineOf, type Problem, withTipsInPlay } from "../problems.ts";
import { messageSection } from "../sections.ts";
import { caseOptionalLabel, circumstances, isFlat, toneSymbols } from "../wording.ts";
import { clipped, heightOf, wrapped } from "./columns.ts";
import { sectionLines } from "./failure.ts";
import { problemList, problemParagraphs } from "./problems.ts";
import { narrowed, type Style, styleOf, toneColours } from "./style.ts";
import { openingLines, summaryParagraphs } from "./summary.ts";

/** What a report aims to stay within. Only further known causes go beyond it. */
const mostLines = 60;
const maxPassesListed = 10;

export function renderTerminal(report: Report, options: RenderOptions): string {
  const style = styleOf(options);
  const outline = outlineOf(report, options.full);
  const { problems } = outline;
  const opening = [
    openingLines(report, style),
    problemList(report, options.full ? outlineOf(report).problems : problems, style),
  ];
  const closing = [
    ...report.notices
      .filter((notice) => !problems.some(({ shown }) => shown.message === notice))
      .map((notice) => noticeLines(notice, style)),
    laterParagraph(report, outline, style),
    passLines(report, style, options.full),
    circumstances(report)
      .flatMap((line) => wrapped(harmlessLine(line), style.width))
      .map((line) => style.paint.dim(line)),
    ...summaryParagraphs(withTipsInPlay(report, outline), style, {
      isLong: problems.length > 0,
      isFull: !!options.full,
    }),
  ];
  const room = options.full
    ? Infinity
    : mostLines - heightOf(textOf([...opening, ...closing]), style.width);
  return textOf([...opening, ...problemParagraphs(report, problems, room, options), ...closing]);
}

function textOf(paragraphs: string[][]): string {
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function noticeLines(notice: string, style: Style): string[] {
  const [first, ...rest] = sectionLines(messageSection(notice), narrowed(style, 6));
  return [`${style.paint.yellow.bold("Note:")} ${first}`, ...indented(rest, " ".repeat(6))];
}

// Beside a failure, the names of passed cases would only push it off the screen.
function passLines(report: Report, { paint }: Style, isFull = false): string[] {
  const passed = report.cases.filter(({ status }) => status === "passed");
  const isShort = passed.length === report.cases.length && passed.length <= maxPassesListed;
  if (!isFull && !isShort) return [];
  return passed.map((result) => `${paint.green("✓")} ${harmlessLine(passedTitle(report, result))}`);
}

// While required work fails, the names are enough.
function laterParagraph(report: Report, { problems, later }: Outline, style: Style): string[] {
  if (later.length === 0) return [];
  const { paint, width } = style;
  if (isFlat(report) || problems.every(({ shown }) => shown.bonus)) {
    return [
      ...later.flatMap((problem) => laterLines(report, problem, style)),
      paint.dim("See optional work in full with --only NAME."),
    ];
  }
  const names = listOf(later.map(({ shown }) => clipped(shown.group, 40)));
  const [first, ...rest] = wrapped(
    harmlessLine(`Optional work that can wait: ${names}.`),
    width - 2,
  );
  return [`${paint[toneColours.optional](toneSymbols.optional)} ${first}`, ...indented(rest)];
}

function laterLines(report: Report, { shown }: Problem, { paint, width }: Style): string[] {
  const title = isFlat(report) ? "Bonus cases" : clipped(shown.group, 40);
  const label = caseOptionalLabel(report, shown);
  const text = `${title}${title === label ? "" : ` (${label})`}: ${gistOf(shown)}`;
  const [first, ...rest] = wrapped(harmlessLine(text), width - 2);
  const symbol = paint[toneColours.optional](toneSymbols.optional);
  return [
    `${symbol} ${first}`,
    ...(rest.length > 0 ? [`  ${clipped(rest.join(" "), width - 2)}`] : []),
  ];
}
