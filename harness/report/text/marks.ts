import type { Report } from "../../model/report.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { markLines } from "../mark-wording.ts";
import { wrapped } from "./columns.ts";
import type { Style } from "./style.ts";

/** A paragraph for each group whose marker's choices are shown. */
export function markParagraphs({ groups }: Report, { paint, width }: Style): string[][] {
  return groups.flatMap((group) => {
    const lines = markLines(group);
    if (lines.length === 0) return [];
    const title = `${harmlessLine(group.name)}: marked ${group.mark?.score} / ${group.maxScore}`;
    const indent = Math.max(...lines.map(({ points }) => points.length + (points ? 4 : 2)));
    const rows = lines.flatMap(({ points, text }) =>
      harmless(text.trim())
        .split("\n")
        .flatMap((line) => wrapped(line, width - indent))
        .map((line, at) => (at === 0 ? `${points}  ` : "").padStart(indent) + line),
    );
    return [[...wrapped(title, width).map((line) => paint.bold(line)), ...rows]];
  });
}
