import type { TextComparison } from "../../model/assignment.ts";
import { count, withCommas } from "../../support/text.ts";
import type { LinePair } from "../diff/align.ts";
import { lineDiff } from "../diff/line-diff.ts";
import { differingSpans } from "../diff/mark.ts";
import { countLines } from "../scan.ts";
import type { Diagnosis, Explanation } from "./explanation.ts";

export function explainByLine(
  expected: string,
  actual: string,
  comparison: TextComparison,
): Explanation {
  const { rows, rightLines, firstWrong } = lineDiff(expected, actual, comparison);
  const [wanted, got] = [countLines(expected), countLines(actual)];
  const { problem, hint } = firstDifference(firstWrong, comparison);
  const sizes = ` It has ${count(got, "line")}, and should have ${withCommas(wanted)}.`;
  return { problem: wanted === got ? problem : problem + sizes, hint, rows, rightLines };
}

function firstDifference(pair: LinePair | undefined, comparison: TextComparison): Diagnosis {
  const { expected, actual } = pair ?? {};
  if (!actual) return { problem: `lacks line ${expected?.number} of the expected text.` };
  if (!expected) return { problem: `has an extra line at line ${actual.number}.` };
  const [start] = differingSpans(expected.text, actual.text, comparison).actual;
  const column = actual.text.slice(0, start).replace(/[\u{10000}-\u{10ffff}]/gu, " ").length + 1;
  return {
    problem: `first differs at line ${actual.number}, column ${withCommas(column)}.`,
    hint: lookAlikeHint(expected.text.codePointAt(start), actual.text.codePointAt(start)),
  };
}

// Curly quotes, dashes, accents and other alphabets can pass for what they are not.
function lookAlikeHint(expected = 0, actual = 0): string | undefined {
  const isPrintable = (code: number): boolean => !/\p{C}/u.test(String.fromCodePoint(code));
  if (Math.max(expected, actual) < 0x80 || ![expected, actual].every(isPrintable)) return undefined;
  const name = (code: number): string => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return `The character there should be ${name(expected)}, and yours is ${name(actual)}.`;
}
