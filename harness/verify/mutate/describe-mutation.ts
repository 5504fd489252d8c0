import { relative } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import { clipped } from "../../report/text/columns.ts";
import { formatPlace } from "../../support/errors.ts";
import { count, indented, withCommas } from "../../support/text.ts";
import type { Mutant } from "./instrument.ts";
import type { Mutation } from "./mutate.ts";
import type { PastedCase } from "./pasted-cases.ts";

const shownCodeWidth = 60;

/** What `--mutate` found, as lines of plain text. */
export function describeMutation(assignment: Assignment, mutation: Mutation): string[] {
  return [
    ...alikeLines(mutation),
    ...mutation.holes.flatMap((hole) => holeLines(assignment, hole)),
    ...summaryLines(mutation),
  ];
}

function alikeLines({ alike, searched }: Mutation): string[] {
  if (alike.length === 0) return [];
  const why =
    searched === undefined
      ? "The suite does not notice these changes. They are possibly equivalent, but the reference has\nno generators to search: add some, and any missing cases will be printed."
      : `Possibly equivalent, as neither the suite nor a search among ${count(searched, "input")} showed them:`;
  return [why, ...indented(alike.map(mutantLine)), ""];
}

function holeLines({ flat }: Assignment, { group, beside, yaml, mutants }: PastedCase): string[] {
  const these = mutants.length === 1 ? "this change" : "these changes";
  const where = flat ? "" : ` to the group "${group.name}"`;
  const inOrder = mutants.toSorted((a, b) => Number(a.id) - Number(b.id));
  return [
    `${formatPlace(beside.place)}: the suite does not notice ${these}:`,
    ...indented(inOrder.map(mutantLine)),
    `Add this case${where}:`,
    "",
    // As deep as its neighbour, whose place is that of the text after "- ".
    ...indented(yaml, " ".repeat(Math.max(0, (beside.place.column ?? 0) - 3))),
    "",
  ];
}

function summaryLines({ caught, holes, alike, leftOut }: Mutation): string[] {
  const missed = holes.flatMap(({ mutants }) => mutants).length;
  const total = count(caught + missed + alike.length, "mutant");
  const reasons = [
    [leftOut.asides, "in code that no answer uses, such as generators and checkers"],
    [leftOut.unreached, "in code that no written or generated input reaches"],
    [leftOut.disabled, "disabled by a comment"],
  ] as const;
  return [
    `${total}: ${caught} caught, ${missed} missed, ${alike.length} possibly equivalent.`,
    ...reasons.flatMap(([amount, why]) =>
      amount ? `Left out: ${withCommas(amount)} ${why}.` : [],
    ),
    holes.length === 0 ? "No case to add." : `${count(holes.length, "case")} to add.`,
  ];
}

function mutantLine({ place, original, replacement }: Mutant): string {
  const shown = (code: string): string => clipped(code.replace(/\s*\n\s*/g, " "), shownCodeWidth);
  const where = formatPlace({ ...place, file: relative(".", place.file) });
  return `${where}  ${shown(original)}  →  ${shown(replacement)}`;
}
