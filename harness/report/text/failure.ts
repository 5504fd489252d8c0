import type { CasePart, CaseResult } from "../../model/report.ts";
import { groupsOf, sumOf } from "../../support/collections.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count, firstLine, indented } from "../../support/text.ts";
import { type Circumstances, type Section, sectionsOf } from "../sections.ts";
import { creditLabel, partTone, toneSymbols } from "../wording.ts";
import { clipped, widthOf, wrapped } from "./columns.ts";
import { diffLines } from "./diff.ts";
import { type Style, styleOf, toneColours } from "./style.ts";
import { transcriptLines } from "./transcript.ts";

const shownParts = 100;
const shownBriefly = 6;
const mostLongLines = 3;

/** All that is known of a case that did not pass, as harmless plain text without its name. */
export function describeFailure(result: CaseResult, circumstances: Circumstances = {}): string {
  const style = styleOf({ width: 100 });
  const tip = result.tip && result.status !== "error" ? remarkLines("Tip", result.tip, style) : [];
  const earned = result.credit ? [`This case earns ${creditLabel(result.credit)}.`] : [];
  return [...failureLines(result, { ...circumstances, full: true }, style), ...earned, ...tip].join(
    "\n",
  );
}

export function failureLines(
  result: CaseResult,
  circumstances: Circumstances,
  style: Style,
): string[] {
  return sectionsOf(result, circumstances).flatMap((section) => sectionLines(section, style));
}

/** A sentence that is wrapped, and then detail that keeps its shape, such as a compiler's. */
function messageLines(headline: string, detail: string, { width }: Style): string[] {
  const isProse = (line: string): boolean => /^[A-Z][a-z]* .*\.$/.test(line);
  return [
    ...wrapped(harmlessLine(headline), width),
    ...folded(linesOf(detail), 40).flatMap((line) =>
      isProse(line) ? wrapped(line, width) : clipped(line, 400),
    ),
  ];
}

export function remarkLines(label: string, text: string, { paint, width }: Style): string[] {
  const [first, ...rest] = linesOf(text).flatMap((line) => wrapped(line, width - label.length - 2));
  return [
    `${paint.bold(`${label}:`)} ${first ?? ""}`,
    ...indented(rest, " ".repeat(label.length + 2)),
  ];
}

export function sectionLines(section: Section, style: Style): string[] {
  switch (section.kind) {
    case "message":
      return messageLines(section.headline, section.detail, style);
    case "parts":
      return (section.isBrief ? briefPartLines : partLines)(section.label, section.parts, style);
    case "transcript":
      return transcriptLines(section.lines, section.isFull, style);
    case "diff":
      return diffLines(section.diff, style);
    case "remark":
      return remarkLines(section.label, section.text, style);
    case "listing":
      return listingLines(harmlessLine(section.label), section.text, style);
    case "command":
      // One string, so that the later lines of a command are not indented, which would change it.
      return [
        `${style.paint.bold(`${section.label}:`)} ${style.paint.cyan(harmless(section.text))}`,
      ];
  }
}

function partLines(label: string, parts: readonly CasePart[], style: Style): string[] {
  const { paint, width } = style;
  const lines = parts.slice(0, shownParts).flatMap((part) => {
    const tone = partTone(part);
    const detail = folded(linesOf(part.message ?? ""), 10).map((line) => clipped(line, width * 2));
    const name = clipped(harmlessLine(part.name), 200);
    const diffs = (part.diffs ?? []).flatMap((diff) =>
      diffLines(diff, { ...style, width: width - 4 }),
    );
    return [
      `${paint[toneColours[tone]](toneSymbols[tone])} ${name}`,
      ...indented([...detail, ...diffs]),
    ];
  });
  if (parts.length > shownParts)
    lines.push(`… and ${count(parts.length - shownParts, "more part")}`);
  return [paint.bold(`${label}:`), ...indented(lines)];
}

/** Only the failures, and those that say the same only once. */
function briefPartLines(label: string, parts: readonly CasePart[], style: Style): string[] {
  const { paint, width } = style;
  const failures = parts.filter(({ status }) => status !== "passed");
  // The account above is of one of them.
  if (failures.length === 1) return [];
  const alike = groupsOf(failures, ({ message }) => firstLine(message));
  const lines = alike.slice(0, shownBriefly).flatMap(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    const name = clipped(harmlessLine(first.name), width - 5 - more.length) + more;
    const gist = harmlessLine(firstLine(first.message));
    const [head, ...rest] =
      widthOf(`${name}: ${gist}`) <= width - 4
        ? [`${name}: ${gist}`]
        : [`${name}:`, ...wrapped(gist, width - 6).slice(0, 2)];
    return [`${paint.red(toneSymbols.failed)} ${head}`, ...indented(rest, "    ")];
  });
  const unlisted = sumOf(alike.slice(shownBriefly), ({ length }) => length);
  if (unlisted > 0) lines.push(`… and ${count(unlisted, "more failure")}, which --full shows`);
  return [paint.bold(`${label}:`), ...indented(lines)];
}
function listingLines(label: string, text: string, { paint, width }: Style): string[] {
  const lines = folded(linesOf(text), 14);
  const heading = paint.bold(`${label}:`);
  const [only] = lines;
  if (lines.length === 1 && only && only === only.trim() && widthOf(label + only) + 2 <= width) {
    return [`${heading} ${only}`];
  }
  // The end of an error is often its point, so a few lines may run over before they are cut.
  const isWide = lines.filter((line) => widthOf(line) > width - 4).length > mostLongLines;
  const room = isWide ? width - 4 : width * 2;
  return [heading, ...lines.map((line) => `  ${paint.dim("│")} ${clipped(line, room)}`)];
}

function linesOf(text: string): string[] {
  return text === "" ? [] : harmless(text).replace(/\n$/, "").split("\n");
}

function folded(lines: readonly string[], limit: number): readonly string[] {
  if (lines.length <= limit) return lines;
  const tail = Math.floor(limit / 3);
  const head = limit - tail - 1;
  const hidden = lines.slice(head, -tail);
  // Some lines are themselves notes that stand for many.
  const amountOf = (line: string): number =>
    Number(
      /^… (?:the same line )?([\d,]+) (?:lines? left out|more times?) …$/
        .exec(line)?.[1]
        ?.replaceAll(",", "") ?? 1,
    );
  const isExact = !hidden.some((line) => /^… [\d,]+ bytes? left out …$/.test(line));
  const note = `… ${isExact ? count(sumOf(hidden, amountOf), "line") : "more lines"} left out …`;
  return [...lines.slice(0, head), note, ...lines.slice(-tail)];
}
