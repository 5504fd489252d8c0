import type { Execution } from "../model/execution.ts";
import type { FailureKind, Finding } from "../model/finding.ts";
import { formatLimit, type Limits } from "../model/limits.ts";
import { count, escapeInvalidBytes, excerpt } from "../support/text.ts";

const stderrBytes = 2_000;
const [stdoutBytes, stdoutLines] = [600, 5];
const cutShortKinds: readonly FailureKind[] = ["exit", "crash", "time", "memory", "memory-error"];

/** Adds what helps with any failure: the limits that were reached, and standard error. */
export function withEvidence(finding: Finding, execution: Execution, limits: Limits): Finding {
  const reached = execution.reached.map((limit) =>
    limit === "disk"
      ? `It reached the disk limit of ${formatLimit(limits, limit)}, so it could write no more.`
      : `It reached the limit of ${formatLimit(limits, limit)} processes and threads, so it could start no more.`,
  );
  const isInDiff = finding.diffs?.some(({ subject }) => subject === "standard error");
  const stderr = isInDiff ? "" : foldRepeats(excerpt(execution.stderr, stderrBytes));
  return {
    ...withLastLines(finding, execution),
    message: [finding.message, ...reached].join("\n"),
    ...(stderr ? { stderr } : {}),
  };
}

/** Where a program gave up or was stopped, what it printed shows how far it came. */
export function withLastLines(finding: Finding, { stdout }: Execution): Finding {
  const { kind, diffs = [], right = [] } = finding;
  const isKnown = [...diffs.map(({ subject }) => subject), ...right].includes("standard output");
  const text = !isKnown && cutShortKinds.includes(kind) && lastLinesOf(stdout);
  return text ? { ...finding, stdout: text } : finding;
}

export function lastLinesOf(output: Buffer): string | undefined {
  const tail = escapeInvalidBytes(output.subarray(-stdoutBytes)).replace(/\n$/, "").split("\n");
  const isCut = output.length > stdoutBytes || tail.length > stdoutLines;
  const lines = [...(isCut ? ["…"] : []), ...tail.slice(-stdoutLines)];
  return output.length > 0 ? `${lines.join("\n")}\n` : undefined;
}

/** A line that comes many times in a row is given once. */
function foldRepeats(text: string): string {
  return text.replace(/^(.*\n)\1{3,}/gm, (run: string, line: string) => {
    return `${line}… the same line ${count(run.length / line.length - 1, "more time")} …\n`;
  });
}
