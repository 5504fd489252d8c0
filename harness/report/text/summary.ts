import { describeAdjustment } from "../../model/adjustments.ts";
import type { GroupResult, Report } from "../../model/report.ts";
import { harmlessLine } from "../../support/harmless.ts";
import {
  groupRemarks,
  groupScore,
  groupTone,
  isFlat,
  passedLine,
  scoreLine,
  tipsOf,
  toneSymbols,
} from "../wording.ts";
import { clipped, padded, widthOf, wrapped } from "./columns.ts";
import { remarkLines } from "./failure.ts";
import { type Style, toneColours } from "./style.ts";

/** The table by group, the score and the tips, as paragraphs. */
export function summaryParagraphs(report: Report, style: Style): string[][] {
  const colour = style.paint[toneColours[report.status]];
  const [onlyGroup] = isFlat(report) ? report.groups : [];
  const remarks = onlyGroup ? groupRemarks(report, onlyGroup) : [];
  return [
    onlyGroup || report.groups.length === 0 ? [] : table(report, style),
    [
      passedLine(report) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : ""),
      ...(report.adjustments ?? []).flatMap((each) =>
        remarkLines("Adjusted", describeAdjustment(each), style),
      ),
      ...wrapped(scoreLine(report), style.width).map((line) => colour.bold(line)),
    ],
    tipsOf(report).flatMap((tip) => remarkLines("Tip", tip, style)),
  ];
}

function table(report: Report, style: Style): string[] {
  const heading = { name: "Group", passed: "Passed", score: report.score === null ? "" : "Score" };
  const rows = report.groups.map((group) => ({
    group,
    name: clipped(harmlessLine(group.name), Math.max(16, style.width - 44)),
    passed: `${group.passed} / ${group.total}`,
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
      const remarks = style.paint.dim(groupRemarks(report, row.group).join(", "));
      return `${symbol(row.group, style)} ${cells(row)}  ${remarks}`.trimEnd();
    }),
  ];
}

function symbol(group: GroupResult, { paint }: Style): string {
  const tone = groupTone(group);
  return paint[toneColours[tone]](toneSymbols[tone]);
}
