import { type Context, createContext, Script } from "node:vm";
import type { TextComparison } from "../model/assignment.ts";
import { codeOf, GraderError, messageOf } from "../model/errors.ts";
import { formatDuration } from "../model/limits.ts";
import { foldCase, trimBlanks } from "./scan.ts";

const patternTimeoutMs = 2_000;

export function containsText(text: string, part: string, comparison: TextComparison): boolean {
  const tidy = (some: string): string => {
    const folded = foldCase(some, comparison);
    if (comparison.mode === "exact") return folded;
    return comparison.mode === "tokens" ? folded.replace(/[ \t-\r]+/g, " ") : tidyLineEnds(folded);
  };
  const before = comparison.mode === "tokens" ? " " : "";
  const after = comparison.mode === "exact" ? "" : "\n";
  return tidy(before + text + after).includes(tidy(part));
}

/** Searches the whole text. As in most languages, `$` also matches before one final newline. */
export function matchesPattern(text: string, pattern: string, comparison: TextComparison): boolean {
  const isExact = comparison.mode === "exact";
  const whole = isExact ? text : tidyLineEnds(text);
  const unended = isExact ? whole.replace(/\n$/, "") : trimBlanks(whole);
  try {
    const regex = compile(pattern, comparison.ignoreCase ? "i" : "");
    return withDeadline(() => regex.test(whole) || (unended !== whole && regex.test(unended)));
  } catch (cause) {
    const problem =
      codeOf(cause) === "ERR_SCRIPT_EXECUTION_TIMEOUT"
        ? `took over ${formatDuration(patternTimeoutMs)} on this output`
        : `could not be matched: ${messageOf(cause)}`;
    const hint = "Simplify the pattern. A repeat inside a repeat, as in (a+)+, can take for ever.";
    throw new GraderError(`The pattern /${pattern}/ ${problem}.`, { hint, cause });
  }
}

// The lookbehind lets each run of blanks be tried once, and not once for each of its characters.
function tidyLineEnds(text: string): string {
  return text.replace(/(?<![ \t\r])[ \t\r]+\n/g, "\n");
}

// Unicode mode gives \p{L} and whole characters, but refuses needless escapes such as \- and \".
function compile(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, `${flags}u`);
  } catch {
    return new RegExp(pattern, flags);
  }
}

let stopwatch: { script: Script; context: Context } | undefined;

// Only a script's timeout can interrupt a regular expression.
function withDeadline(search: () => boolean): boolean {
  stopwatch ??= { script: new Script("search()"), context: createContext() };
  stopwatch.context.search = search;
  try {
    return stopwatch.script.runInContext(stopwatch.context, { timeout: patternTimeoutMs });
  } finally {
    stopwatch.context.search = undefined;
  }
}
