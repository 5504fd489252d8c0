import type { Execution } from "../model/execution.ts";
import type { Finding } from "../model/finding.ts";
import { formatLimit, type Limits } from "../model/limits.ts";
import { count, excerpt } from "../support/text.ts";

const stderrBytes = 2_000;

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
    ...finding,
    message: [finding.message, ...reached].join("\n"),
    ...(stderr ? { stderr } : {}),
  };
}

/** A line that comes many times in a row is given once. */
function foldRepeats(text: string): string {
  return text.replace(/^(.*\n)\1{3,}/gm, (run: string, line: string) => {
    return `${line}… the same line ${count(run.length / line.length - 1, "more time")} …\n`;
  });
}
