import { distance } from "fastest-levenshtein";
import { type ExpectedText, exactly, type TextComparison } from "../../model/assignment.ts";
import type { DiffRow } from "../../model/finding.ts";
import { count } from "../../support/text.ts";
import { decode } from "../decode.ts";
import { lineDiff } from "../diff/line-diff.ts";
import { sharedStart } from "../diff/mark.ts";
import { showInline } from "../diff/show-line.ts";
import { compareJson } from "../modes/json.ts";
import { firstTokenDifference } from "../modes/tokens.ts";
import { containsText } from "../search.ts";
import { explainByLine } from "./by-line.ts";
import { explainByToken } from "./by-token.ts";
import { describeMiss, type IsMatch } from "./describe-match.ts";
import type { Explanation, Texts } from "./explanation.ts";
import { explainInvalidJson, explainJson } from "./json.ts";
import { nearMiss } from "./near-miss.ts";
import { explainUnordered } from "./unordered.ts";

const maxAlso = 5;

/** Why `actual`, which is known not to match, does not. */
export function explain(
  expected: ExpectedText,
  output: Omit<Texts, "expected">,
  isMatch: IsMatch,
): Explanation {
  const { actual, comparison } = output;
  switch (expected.kind) {
    case "equals": {
      const wanted = decode(expected.bytes);
      const explanation = explainByMode(wanted, actual, comparison);
      const simple = nearMiss({ ...output, expected: wanted });
      const hint = simple?.problem ? undefined : explanation.hint;
      const whole = { ...explanation, hint, ...simple };
      if (!expected.submittedAs) return whole;
      // The student wrote this expected text too, and the mistake may be there.
      const problem = `differs from your ${expected.submittedAs}: it ${whole.problem}`;
      return { ...whole, problem, hint: undefined, fix: undefined };
    }
    case "contains":
      return explainAbsence(decode(expected.bytes), actual, comparison);
    case "regex": {
      const problem = `${actual === "" ? "is empty, and " : ""}does not match /${expected.pattern}/.`;
      return { problem, rows: listing("", actual) };
    }
    case "anyOf": {
      const option = nearestOption(expected.options, actual, comparison);
      if (!option) return { problem: "is not an accepted answer.", rows: [] };
      const explanation = explain(option, output, isMatch);
      if (expected.options.length === 1) return explanation;
      const note = `This is measured against the nearest of ${count(expected.options.length, "right answer")}.`;
      return { ...explanation, problem: `${explanation.problem}\n${note}` };
    }
    case "allOf": {
      const { options } = expected;
      const [first, ...others] = options.filter((option) => !isMatch(option));
      if (!first) return { problem: "is not an accepted answer.", rows: [] };
      const explanation = explain(first, output, isMatch);
      const also = others.map((option) => `It also ${describeMiss(option, isMatch)}`);
      const met = `It meets ${options.length - others.length - 1} of ${count(options.length, "condition")}.`;
      const lines = [
        explanation.problem,
        ...also.slice(0, maxAlso),
        ...(options.length > 1 ? [met] : []),
      ];
      const mistake = others.length === 0 ? explanation.mistake : undefined;
      return { ...explanation, problem: lines.join("\n"), mistake };
    }
    case "not": {
      const problem = describeMiss(expected, isMatch);
      return { problem, rows: listing("", actual) };
    }
    case "submitted":
      return { problem: `differs from ${expected.path}.`, rows: [] };
  }
}

function explainByMode(expected: string, actual: string, comparison: TextComparison): Explanation {
  if (actual === "" || expected === "") return explainByLine(expected, actual, comparison);
  if (comparison.mode === "unordered") return explainUnordered(expected, actual, comparison);
  if (comparison.mode === "tokens") {
    const difference = firstTokenDifference(expected, actual, comparison);
    if (difference) return explainByToken(expected, actual, difference, comparison);
  }
  if (comparison.mode === "json") {
    const outcome = compareJson(expected, actual, comparison);
    if (outcome.kind === "invalid") return explainInvalidJson(actual, outcome.error);
    if (outcome.kind === "different")
      return explainJson(expected, actual, outcome.pair, comparison);
    return explainByLine(expected, actual, { ...comparison, mode: "lines" });
  }
  return explainByLine(expected, actual, comparison);
}

function explainAbsence(part: string, actual: string, comparison: TextComparison): Explanation {
  const problem = `${actual === "" ? "is empty, and " : ""}does not contain "${showInline(part)}".`;
  const rows = listing(part, actual);
  const fixedPart = part.slice(0, 200).replace(/[\d\s]+/g, " ");
  if (containsText(actual, part, { ...comparison, ignoreCase: true })) {
    const hint = "It is there, but in different letter case.";
    return { problem, rows, hint, mistake: `letter case of ${fixedPart}` };
  }
  if (containsText(actual, part, { ...comparison, mode: "tokens" })) {
    const hint = "It is there, but with different spacing.";
    return { problem, rows, hint, mistake: `spacing of ${fixedPart}` };
  }
  return { problem, rows };
}

/** Both texts from their start, one after the other, where no line is meant to pair with another. */
function listing(expected: string, actual: string): DiffRow[] {
  return [...lineDiff(expected, "", exactly).rows, ...lineDiff("", actual, exactly).rows].map(
    (row) =>
      row.kind === "fold" ? { ...row, note: row.note.replace(/ (missing|extra)/, "") } : row,
  );
}

function nearestOption(
  options: readonly ExpectedText[],
  actual: string,
  comparison: TextComparison,
): ExpectedText | undefined {
  const edits = (option: ExpectedText): number => {
    if (option.kind !== "equals") return Number.MAX_VALUE;
    const text = decode(option.bytes);
    const from = sharedStart(text, actual, comparison);
    // Edit distance is quadratic. Whatever lies past the sample counts as different.
    const to = from + 1_000;
    const unseen = Math.max(0, text.length - to, actual.length - to);
    return distance(text.slice(from, to), actual.slice(from, to)) + unseen;
  };
  return options
    .map((option) => ({ option, edits: edits(option) }))
    .sort((a, b) => a.edits - b.edits)[0]?.option;
}
