import type { LintFinding } from "../task.ts";

interface ReadDiff {
  findings: LintFinding[];
  /** The index of its last line. */
  last: number;
}

const hunkHeader = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const rustHeader = /^Diff in (.+?)(?::| at line )(\d+):$/;

/** Reads the formatter's diff that starts at `lines[start]`, if one does. */
export function readDiff(
  lines: readonly string[],
  start: number,
  fileNamed: (name?: string) => string | undefined,
): ReadDiff | undefined {
  const [, rustName, rustLine] = rustHeader.exec(lines[start] ?? "") ?? [];
  const name = rustName ?? /^--- ([^\t]+?)(?:\.orig)?(?:\t|$)/.exec(lines[start] ?? "")?.[1];
  const file = fileNamed(name);
  if (!file) return undefined;
  if (rustName) {
    let end = start + 1;
    while (/^[-+ ]/.test(lines[end] ?? "")) end++;
    return {
      findings: changesIn(lines.slice(start + 1, end), file, Number(rustLine)),
      last: end - 1,
    };
  }
  const hunks: LintFinding[][] = [];
  let at = start + 2;
  for (
    let header = hunkHeader.exec(lines[at] ?? "");
    header;
    header = hunkHeader.exec(lines[at] ?? "")
  ) {
    // The counts tell where it ends. Its lines are the student's, and could look like a header.
    let left = Number(header[2] ?? 1) + Number(header[3] ?? 1);
    const first = ++at;
    for (; at < lines.length && (left > 0 || lines[at]?.startsWith("\\")); at++)
      left -= { "+": 1, "-": 1, "\\": 0 }[lines[at]?.[0] ?? ""] ?? 2;
    hunks.push(changesIn(lines.slice(first, at), file, Number(header[1])));
  }
  return hunks.length > 0 ? { findings: hunks.flat(), last: at - 1 } : undefined;
}

/** A finding for each line that changes, and for each place where lines are only added. */
function changesIn(hunk: readonly string[], file: string, firstLine: number): LintFinding[] {
  const findings: LintFinding[] = [];
  let [line, previous] = [firstLine, " "];
  for (const [mark = " "] of hunk) {
    if (mark === "\\") continue;
    if (mark === "-") findings.push({ file, line, text: "The formatter would change this line." });
    if (mark === "+" && previous === " ")
      findings.push({ file, line, text: "The formatter would add a line before this one." });
    if (mark !== "+") line++;
    previous = mark;
  }
  return findings;
}
