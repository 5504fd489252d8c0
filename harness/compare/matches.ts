import type { ExpectedText, TextComparison } from "../model/assignment.ts";
import { GraderError } from "../support/errors.ts";
import { decode } from "./decode.ts";
import { compareJson } from "./modes/json.ts";
import { sameLines } from "./modes/lines.ts";
import { firstTokenDifference } from "./modes/tokens.ts";
import { sameLinesInAnyOrder } from "./modes/unordered.ts";
import { type FindMatch, findMatch } from "./patterns/find-match.ts";
import { foldCase } from "./scan.ts";
import { containsText, matchesPattern } from "./search.ts";

/** The verdict on one text. Everything else in this folder only explains it. */
export function matches(
  expected: ExpectedText,
  actual: Buffer,
  comparison: TextComparison,
  find: FindMatch = findMatch,
): boolean {
  const isBytewise = comparison.mode === "exact" && !comparison.ignoreCase;
  switch (expected.kind) {
    case "equals":
      if (expected.bytes.equals(actual)) return true;
      return !isBytewise && sameText(decode(expected.bytes), decode(actual), comparison);
    case "contains":
      if (actual.includes(expected.bytes)) return true;
      return !isBytewise && containsText(decode(actual), decode(expected.bytes), comparison);
    case "regex":
      return matchesPattern(decode(actual), expected.pattern, comparison, find);
    case "anyOf":
      return expected.options.some((option) => matches(option, actual, comparison, find));
    case "allOf":
      return expected.options.every((option) => matches(option, actual, comparison, find));
    case "not": {
      // A search that ran out of time does not show that the pattern is absent.
      let isUndecided = false;
      const noting = notingTimeouts(find, () => {
        isUndecided = true;
      });
      return !matches(expected.text, actual, comparison, noting) && !isUndecided;
    }
    case "submitted":
      throw new GraderError(`The submitted file ${expected.path} was not read before comparing.`);
  }
}

export function notingTimeouts(find: FindMatch, onTimeout: () => void): FindMatch {
  return (regex, text) => {
    const isFound = find(regex, text);
    if (isFound === undefined) onTimeout();
    return isFound;
  };
}

export function sameText(expected: string, actual: string, comparison: TextComparison): boolean {
  switch (comparison.mode) {
    case "exact":
      return foldCase(expected, comparison) === foldCase(actual, comparison);
    case "lines":
      return sameLines(expected, actual, comparison);
    case "tokens":
      return firstTokenDifference(expected, actual, comparison) === undefined;
    case "unordered":
      return sameLinesInAnyOrder(expected, actual, comparison);
    case "json": {
      const { kind } = compareJson(expected, actual, comparison);
      if (kind === "expected-is-text") return sameLines(expected, actual, comparison);
      return kind === "same";
    }
  }
}
