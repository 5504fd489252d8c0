import { describeAdjustments } from "../../model/adjustments.ts";
import { sumOfPoints } from "../../model/points.ts";
import type { GroupResult, Report } from "../../model/report.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import {
  groupPasses,
  groupRemarks,
  groupScore,
  groupTone,
  isFlat,
  isUndecided,
  passedLine,
  scoreLine,
  tipsOf,
  toneSymbols,
} from "../wording.ts";
import { clipped, padded, widthOf, wrapped } from "./columns.ts";
import { remarkLines } from "./failure.ts";
import { markParagraphs } from "./marks.ts";
import { type Style, toneColours } from "./style.ts";

const maxAlikeRows = 3;

/** The assignment and the score. */
export function openingLines(report: Report, style: Style): string[] {
  const [onlyGroup] = isFlat(report) ? report.groups : [];
  const remarks = onlyGroup ? groupRemarks(report, onlyGroup) : [];
  const counts = passedLine(report) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
  const title = harmlessLine(report.assignment);
  const [first = "", ...rest] = wrapped(`${title}: ${counts}`, style.width);
  const heading = style.paint.bold(first.slice(0, title.length)) + first.slice(title.length);
  return [heading, ...rest, ...scoreLines(report, style)];
}

/** The table by group and the tips. A long report has scrolled by, so it ends with the score again. */
export function summaryParagraphs(
  report: Report,
  style: Style,
  { isLong, isFull }: { isLong: boolean; isFull: boolean },
): string[][] {
  const isCrowded = isLong || report.status !== "passed";
  const adjustments = describeAdjustments(report).flatMap((each) =>
    remarkLines("Adjusted", each, style),
  );
  return [
    tipsOf(report).flatMap((tip) => remarkLines("Tip", tip, style)),
    ...markParagraphs(report, style),
    [
      ...(isFlat(report) || report.groups.length === 0
        ? []
        : table(report, style, isCrowded && !isFull)),
      ...adjustments,
      ...(isLong ? scoreLines(report, style) : []),
    ],
  ];
}

function scoreLines(report: Report, { paint, width }: Style): string[] {
  const colour = isUndecided(report) ? paint : paint[toneColours[report.status]];
  return wrapped(harmlessLine(scoreLine(report)), width).map((line) => colour.bold(line));
}

/** Beside a failure, many groups that passed share one row, and so do many that were not run. */
function foldedGroups({ groups, cases }: Report): GroupResult[] {
  const gated = new Set(cases.filter(({ kind }) => kind === "requires").map(({ group }) => group));
  const required = groups.filter(({ bonus, rubric }) => !bonus && !rubric);
  const folds = [
    { members: required.filter(({ name }) => gated.has(name)), label: " not run", noun: "group" },
    {
      members: required.filter(({ passed, total }) => passed === total),
      label: "",
      noun: "other group",
    },
  ].filter(({ members }) => members.length > maxAlikeRows);
  return [
    ...groups.filter((group) => !folds.some(({ members }) => members.includes(group))),
    ...folds.flatMap(({ members, noun, label }) =>
      rowOf(members, count(members.length, noun) + label),
    ),
  ];
}

function rowOf(groups: readonly GroupResult[], name: string): GroupResult[] {
  const sum = (key: "passed" | "total" | "score" | "maxScore"): number =>
    sumOfPoints(groups.map((group) => group[key] ?? 0));
  const sums = {
    passed: sum("passed"),
    total: sum("total"),
    score: sum("score"),
    maxScore: sum("maxScore"),
  };
  return groups.slice(0, 1).map((first) => ({ ...first, name, ...sums }));
}

function table(report: Report, style: Style, folds: boolean): string[] {
  const heading = {
    name: "Group",
    passed: report.groups.every(({ rubric }) => rubric) ? "" : "Passed",
    score: report.score === null ? "" : "Score",
  };
  const rows = (folds ? foldedGroups(report) : report.groups).map((group) => ({
    group,
    name: clipped(harmlessLine(group.name), Math.max(16, style.width - 44)),
    passed: groupPasses(group),
    score: groupScore(report, group),
  }));
  const widest = (column: keyof typeof heading): number =>
    Math.max(...[heading, ...rows].map((row) => widthOf(row[column])));
  const [nameWidth, passedWidth, scoreWidth] = [widest("name"), widest("passed"), widest("score")];
  const cells = ({ name, passed, score }: typeof heading): string =>
    `${padded(name, nameWidth)}   ${passed.padStart(passedWidth)}   ${score.padStart(scoreWidth)}`;
  return [
    style.paint.dim(`  ${cells(heading)}`.trimEnd()),
    ...rows.map((row) => {
      const isFolded = !report.groups.includes(row.group);
      const remarks = isFolded ? "" : style.paint.dim(groupRemarks(report, row.group).join(", "));
      return `${symbol(row.group, style)} ${cells(row)}  ${remarks}`.trimEnd();
    }),
  ];
}

function symbol(group: GroupResult, { paint }: Style): string {
  const tone = groupTone(group);
  return paint[toneColours[tone]](toneSymbols[tone]);
}
