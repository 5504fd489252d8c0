import type { Assignment } from "../model/assignment.ts";
import { clipped, clippedAtStart, padded, widthOf, wrapped } from "../report/text/columns.ts";
import type { Style } from "../report/text/style.ts";
import { harmlessLine } from "../support/harmless.ts";
import { counts, type Part, partsOf, type SampleOutcome } from "./check-samples.ts";

const marks = {
  caught: { sign: "x", meaning: "fails, as listed", colour: "green" },
  passed: { sign: "·", meaning: "passes", colour: "dim" },
  unlisted: { sign: "!", meaning: "fails, and is not listed", colour: "red" },
  missed: { sign: "?", meaning: "is listed, and passes", colour: "red" },
  gated: { sign: ">", meaning: "not run: a group that it requires fails", colour: "dim" },
  bonus: { sign: "-", meaning: "bonus, not run", colour: "dim" },
} as const;

type Mark = (typeof marks)[keyof typeof marks];

const longestName = 44;
// A heading begins at its column, and the last one needs this much to its right.
const headingRoom = 14;

/** Which group catches which sample: a grid where that fits, and otherwise a list. */
export function catchTable(
  assignment: Assignment,
  samples: readonly SampleOutcome[],
  style: Style,
): string[] {
  const isUsed = ({ name }: Part): boolean =>
    samples.some(({ failures, solution }) => failures.has(name) || solution.fails.includes(name));
  const parts = partsOf(assignment).filter((part) => !assignment.flat || isUsed(part));
  const names = samples.map(({ name }) => clippedAtStart(harmlessLine(name), longestName));
  const nameWidth = Math.max(...names.map(widthOf)) + 2;
  const fits = parts.length > 0 && nameWidth + 2 * (parts.length - 1) + headingRoom <= style.width;
  const labels = names.map((name) => padded(name, nameWidth));
  return fits ? grid(parts, samples, labels, style) : list(samples, labels, style);
}

function grid(
  parts: readonly Part[],
  samples: readonly SampleOutcome[],
  labels: readonly string[],
  { paint, width }: Style,
): string[] {
  const indent = widthOf(labels[0] ?? "");
  const headings = parts.map(({ name }, column) => {
    const lead = `${" ".repeat(indent)}${"│ ".repeat(column)}┌ `;
    return paint.dim(lead) + clipped(harmlessLine(name), width - lead.length);
  });
  const cells = samples.map((sample) => parts.map((part) => markOf(part, sample)));
  const show = ({ sign, colour }: Mark): string => paint[colour](sign);
  const used = Object.values(marks).filter((mark) => cells.flat().includes(mark));
  return [
    ...headings,
    ...cells.map((row, index) => labels[index] + row.map(show).join(" ")),
    "",
    ...used.map((mark) => `${show(mark)} ${mark.meaning}`),
  ];
}

function list(
  samples: readonly SampleOutcome[],
  labels: readonly string[],
  { width }: Style,
): string[] {
  return samples.flatMap(({ failures }, index) => {
    const label = labels[index] ?? "";
    const caught = harmlessLine([...failures.keys()].join(", "));
    const lines = wrapped(caught ? `fails ${caught}` : "passes", width - widthOf(label));
    return lines.map((line, at) => (at === 0 ? label : " ".repeat(widthOf(label))) + line);
  });
}

function markOf(part: Part, { solution, failures, notRun }: SampleOutcome): Mark {
  if (!counts(part, solution)) return marks.bonus;
  if (notRun.has(part.name)) return marks.gated;
  const isListed = solution.fails.includes(part.name);
  if (failures.has(part.name)) return isListed ? marks.caught : marks.unlisted;
  return isListed ? marks.missed : marks.passed;
}
