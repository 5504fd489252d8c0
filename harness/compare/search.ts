import type { TextComparison } from "../model/assignment.ts";
import type { FindMatch } from "./patterns/find-match.ts";
import { foldCase, trimBlanks } from "./scan.ts";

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
export function matchesPattern(
  text: string,
  pattern: string,
  comparison: TextComparison,
  find: FindMatch,
): boolean {
  const isExact = comparison.mode === "exact";
  const whole = isExact ? text : tidyLineEnds(text);
  const unended = isExact ? whole.replace(/\n$/, "") : trimBlanks(whole);
  const regex = compile(pattern, comparison.ignoreCase ? "i" : "");
  return Boolean(find(regex, whole) || (unended !== whole && find(regex, unended)));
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
