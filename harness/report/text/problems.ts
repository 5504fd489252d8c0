import { isDeepStrictEqual } from "node:util";
import { shapeOf } from "../../model/causes.ts";
import type { Report } from "../../model/report.ts";
import { groupsOf } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count, firstFew, firstLine, indented, withCommas } from "../../support/text.ts";
import type { RenderOptions } from "../options.ts";
import {
  furtherFailures,
  othersLabel,
  problemsHeading,
  problemTitle,
  summaryOf,
} from "../problem-wording.ts";
import type { Problem } from "../problems.ts";
import { caseOptionalLabel, caseTone, failureLabel, toneSymbols } from "../wording.ts";
import { clipped, heightOf, wrapped } from "./columns.ts";
import { failureLines } from "./failure.ts";
import { narrowed, type Style, styleOf, toneColours } from "./style.ts";

const maxListed = 10;
const maxCausesInFull = 5;
const maxLinesOfEntry = 3;
const maxOthersListed = 4;

/** The numbered list that opens a report. */
export function problemList(report: Report, problems: readonly Problem[], style: Style): string[] {
  const { paint, width } = style;
  const entries = problems.slice(0, maxListed).flatMap((problem, at) => {
    const { extent, gist } = summaryOf(report, problem);
    const text = harmlessLine(`${clipped(extent, 100)}: ${gist}`);
    const lines = wrapped(text, width - 4);
    const last = clipped(lines.slice(maxLinesOfEntry - 1).join(" "), width - 4);
    const [first, ...rest] = [...lines.slice(0, maxLinesOfEntry - 1), ...(last ? [last] : [])];
    const colour = paint[toneColours[caseTone(problem.shown)]];
    return [`${colour.bold(`${at + 1}.`.padStart(3))} ${first}`, ...indented(rest, "    ")];
  });
  const unlisted = problems.length - maxListed;
  return [
    ...(problems.length > 0 ? [paint.bold(`${problemsHeading(problems)}:`), ...entries] : []),
    ...(unlisted > 0 ? [`    … and ${count(unlisted, "more problem")}`] : []),
    ...furtherFailures(report).flatMap((line) => wrapped(harmlessLine(line), width)),
  ];
}

/**
 * The first problem and the first few known causes, in full. A problem that may only be another
 * symptom of those, or that needs the same advice and has no line of its own, is shown in full
 * while `room` lines last.
 */
export function problemParagraphs(
  report: Report,
  problems: readonly Problem[],
  room: number,
  options: RenderOptions,
): string[][] {
  const style = styleOf(options);
  const causes = groupsOf(
    problems.filter(({ isOneCause, shown }) => isOneCause && !shown.bonus),
    ({ shown: { hint, trace, diffs, group, name } }) =>
      hint && !trace?.length && !diffs ? hint : `${group}/${name}`,
  )
    .map(([first]) => first)
    .slice(0, maxCausesInFull);
  const candidates = options.full ? problems : problems.slice(0, maxListed);
  const paragraphs = candidates.map((problem, at) => {
    const number = options.full || problems.length === 1 ? "" : `${at + 1}. `;
    const lines = problemLines(report, problem, number, options);
    const height = heightOf(lines.join("\n"), style.width) + 1;
    return { lines, height, isShown: at === 0 || causes.includes(problem) };
  });
  // Two lines are kept for the last remark.
  let left = paragraphs.reduce(
    (rest, { isShown, height }) => rest - (isShown ? height : 0),
    room - 2,
  );
  for (const paragraph of paragraphs.filter(({ isShown }) => !isShown)) {
    paragraph.isShown = paragraph.height <= left;
    if (paragraph.isShown) left -= paragraph.height;
  }
  const shown = paragraphs.filter(({ isShown }) => isShown).map(({ lines }) => lines);
  const isAll =
    shown.length === problems.length &&
    problems.every(({ others, shown: { status } }) => others.length === 0 || status !== "failed");
  return isAll
    ? shown
    : [...shown, [style.paint.dim("See every case with --full, or one with --only NAME.")]];
}

function problemLines(
  report: Report,
  problem: Problem,
  number: string,
  options: RenderOptions,
): string[] {
  const style = styleOf(options);
  const { paint } = style;
  const { shown } = problem;
  const optional = caseOptionalLabel(report, shown);
  const tone = caseTone(shown);
  const colour = paint[toneColours[tone]];
  const title = paint.bold(number + clipped(harmlessLine(problemTitle(report, problem)), 200));
  const label = colour(failureLabel(shown) + (optional ? ` (${optional})` : ""));
  const body = failureLines(shown, { ...options, seed: report.seed }, narrowed(style));
  return [
    `${colour.bold(toneSymbols[tone])} ${title}: ${label}`,
    ...indented([...body, ...otherCases(problem, narrowed(style))]),
  ];
}

function otherCases(problem: Problem, { paint, width }: Style): string[] {
  const { shown, others, isOneCause } = problem;
  if (others.length === 0 || shown.status !== "failed") return [];
  if (isOneCause) return [paint.bold(`${othersLabel(problem)}.`)];
  if (
    others.every(
      ({ message, diffs }) => message === shown.message && isDeepStrictEqual(diffs, shown.diffs),
    )
  ) {
    return [paint.bold(`${count(others.length, "more case")} failed in the same way.`)];
  }
  // Those that differ most from the one shown are the likeliest to be another bug.
  const shapes = groupsOf([shown, ...others], ({ message }) => shapeOf(firstLine(message)));
  const varied = new Set([...shapes.slice(1).map(([first]) => first), ...others]);
  const lines = firstFew(
    [...varied].map(
      ({ name, message }) =>
        `${clipped(name, 30)}: ${firstLine(message).replace(/^The output /, "")}`,
    ),
    maxOthersListed,
    (rest) => `… and ${withCommas(rest)} more`,
  );
  return [
    paint.bold(`${othersLabel(problem)}:`),
    ...indented(lines.map((line) => clipped(harmlessLine(line), width - 2))),
  ];
}
