import { bytesAt, type FileTree } from "../../model/files.ts";
import type { Verdict } from "../../model/report.ts";
import { showName } from "../../submission/entry-path.ts";
import { cleanText } from "../../support/clean-text.ts";
import { byCodeUnits, groupsOf } from "../../support/collections.ts";
import { count } from "../../support/text.ts";
import type { LintFinding } from "./task.ts";

// The terminal's report has room for 40 lines.
const shownRows = 38;
const longestText = 200;

/** `sources` are the student's files, as no line of a provided one may be shown. */
export function styleVerdict(
  findings: readonly LintFinding[],
  each: number,
  sources: FileTree,
  isCutShort = false,
): Verdict {
  if (findings.length === 0) return { status: "passed" };
  // 1 - 3 * 0.1 is not 0.7 in binary.
  const credit = Number((1 - findings.length * each).toFixed(9));
  const amount = `${isCutShort ? "over " : ""}${count(findings.length, "style problem")}`;
  const cost =
    each === 1
      ? "This case allows none."
      : `${findings.length === 1 ? "It" : "Each"} costs ${Number((each * 100).toFixed(4))}% of this case.`;
  return {
    status: "failed",
    kind: "style",
    message: [`Your code has ${amount}. ${cost}`, ...listing(findings, sources)].join("\n"),
    ...(credit > 0 && { credit }),
  };
}

export function uncheckedVerdict(stop: LintFinding, sources: FileTree): Verdict {
  const text = stop.text.replace(/^vet: /, "");
  const headline = "Your code has an error, so its style cannot be checked.";
  return {
    status: "skipped",
    kind: "build",
    message: [headline, ...listing([{ ...stop, text }], sources)].join("\n"),
    hint: "Fix this error first. The style is checked once the code can be read.",
  };
}

/** The findings in the order of the code. Those of one line share its text. */
function listing(findings: readonly LintFinding[], sources: FileTree): string[] {
  const sorted = findings.toSorted(
    (a, b) =>
      byCodeUnits(a.file, b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  const rows: string[] = [];
  let shown = 0;
  for (const atLine of groupsOf(sorted, ({ file, line }) => `${line} ${file}`)) {
    const taken = atLine.slice(0, Math.max(0, shownRows - rows.length - 1));
    if (taken.length === 0) break;
    const source = sourceLine(atLine[0], sources);
    rows.push(...taken.map(describeFinding), ...(source ? [`  │ ${clipped(source)}`] : []));
    shown += taken.length;
  }
  const rest = findings.length - shown;
  return rest > 0 ? [...rows, `… and ${count(rest, "more problem")}.`] : rows;
}

function describeFinding({ file, line, column, text }: LintFinding): string {
  const place = [showName(file), line, line && column].filter(Boolean).join(":");
  return `${place}: ${clipped(text)}`;
}

// Not trimmed, as the indentation may be the problem.
function sourceLine({ file, line }: LintFinding, sources: FileTree): string | undefined {
  const bytes = bytesAt(sources, file);
  return bytes && line
    ? cleanText(bytes)
        .toString()
        .split(/\r\n?|\n/, line)[line - 1]
    : undefined;
}

function clipped(text: string): string {
  return text.length > longestText
    ? `${text.slice(0, longestText).replace(/\p{Cs}$/u, "")}…`
    : text;
}
