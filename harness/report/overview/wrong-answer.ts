import { hash } from "node:crypto";
import type { Diff } from "../../model/finding.ts";
import type { CaseResult } from "../../model/report.ts";
import { getOrMake } from "../../support/collections.ts";
import { excerpt, firstLine } from "../../support/text.ts";
import { inputSections, type Section } from "../sections.ts";
import { failureLabel } from "../wording.ts";

/** What is shown of a wrong answer. It is the same whichever of its students it is taken from. */
export interface WrongAnswer {
  label: string;
  message: string;
  diffs: Diff[];
  input: Section[];
}

const shownTextSize = 600;
// The server makes its overview anew after each result, from cases that it keeps.
const fingerprints = new WeakMap<CaseResult, number>();

/** Equal for two failures of a case that have the same input and the same answer. 52 bits. */
export function fingerprintOf(result: CaseResult): number {
  return getOrMake(fingerprints, result, () => {
    const { kind, input, outputDigest, diffs } = result;
    const output = hasAnswer(result) && (outputDigest ?? diffs);
    const digest = hash("sha256", JSON.stringify([kind, sharedMessage(result), input, output]));
    return Number.parseInt(digest.slice(0, 13), 16);
  });
}

export function wrongAnswerOf(result: CaseResult): WrongAnswer {
  const clip = (text: string): string => excerpt(Buffer.from(text), shownTextSize);
  return {
    label: failureLabel(result),
    message: clip(sharedMessage(result)).replace(/\b([Yy])our (?=program|code|test)/g, (_, y) =>
      y === "Y" ? "Their " : "their ",
    ),
    diffs: hasAnswer(result) ? (result.diffs ?? []) : [],
    input: (result.input ? inputSections(result.input) : []).map((section) =>
      section.kind === "listing" ? { ...section, text: clip(section.text) } : section,
    ),
  };
}

function hasAnswer({ kind }: CaseResult): boolean {
  return kind === "output" || kind === "exit" || kind === "test";
}

/** The message without what is one student's own: their lines, their amounts, their other groups. */
function sharedMessage(result: CaseResult): string {
  const { kind, message = "", diffs } = result;
  if (kind === "output" && !diffs) return message.replace(/\nThis group rests on .*$/, "");
  return firstLine(message)
    .replace(/(?<=was leaked)[:,].*/, ".")
    .replace(/ at \S+\.\w+:\d+/g, "")
    .replace(/(?<=^\S+\.\w+):\d+/, "")
    .replace(/(?<=\.) [^.]*:$/, "");
}
