// What the lines that are no findings say about a run.

import { bytesAt } from "../../../model/files.ts";
import type { LintFolder } from "../folder.ts";

const crash = new RegExp(
  [
    /^Traceback \(most recent call last\)|No module named/,
    /^\tat \S+\(.*\)$|^Exception in thread |^\s+at .*:\d+:\d+\)?$/,
    /^(panic|fatal error): |^thread '.*panicked at|^PLEASE submit a bug report/,
    /^An error occurred while .* cop|^Oops! Something went wrong|: INTERNAL ERROR/,
    /: (command )?not found$|^(Segmentation fault|Aborted|Killed)\b|^usage: /,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** What linters print when all is well. */
const routine = new RegExp(
  [
    /^[\s.=*-]*$|^0$|^# \S+$|^\*+ Module \S+$/,
    /^(Starting audit|Audit done|Checking |Done processing |Inspecting \d|Your code has been rated)/,
    /^(\d+\/)?\d+ files? (checked|inspected, no|already formatted|would be left unchanged)/,
    /^Total errors found: 0|^(Success|All (done|good|checks passed))\b|^\s*(Checking|Finished) /,
    /^(ok|clean|passed)\b|^no (\w+ )?(problems|issues|errors|warnings|findings|violations)\b/,
    /^\d+ warnings? generated|^Suppressed \d+ warnings|^Use -header-filter|^nofile:0:0: information/,
    /^Tip: Based on detected gems|^ {2}\* rubocop-/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** A finding may go on with lines of the student's files in `quoted`, which can say anything. */
export function showsCrash(lines: readonly string[], quoted?: LintFolder): boolean {
  const isQuote = (line: string): boolean =>
    [...(quoted?.origins.keys() ?? [])].some(
      (path) => quoted && bytesAt(quoted.files, path)?.includes(line.trim()),
    );
  const signs = new Set(lines.filter((line) => crash.test(line.slice(0, 1000))));
  return [...signs].slice(0, 1000).some((line) => !isQuote(line));
}

/**
 * Whether a run without findings printed something that may be one. Standard error also carries
 * a runtime's warnings and advice, so there a line must name a checked file, or an error.
 */
export function mayHideFindings(
  rest: { stdout: readonly string[]; stderr: readonly string[] },
  checked: readonly string[],
): boolean {
  const isOdd = (line: string): boolean => !routine.test(line);
  const isAlarming = (line: string): boolean =>
    /\b(error|cannot|failed|line \d+)\b|:\d+:\d+: /i.test(line) ||
    checked.some((path) => line.includes(path));
  return rest.stdout.some(isOdd) || rest.stderr.filter(isOdd).some(isAlarming);
}
