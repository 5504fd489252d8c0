import type { TextComparison } from "../../model/assignment.ts";
import { count, withCommas } from "../../support/text.ts";
import type { LinePair } from "../diff/align.ts";
import { lineDiff } from "../diff/line-diff.ts";
import { differingSpans } from "../diff/mark.ts";
import { countLines } from "../scan.ts";
import type { Diagnosis, Explanation } from "./explanation.ts";
import { isDrawn } from "./pieces.ts";
import { quoteCell, quoteDifference, quoteLine, withoutNewline } from "./quote.ts";

export function explainByLine(
  expected: string,
  actual: string,
  comparison: TextComparison,
): Explanation {
  const { rows, rightLines, firstWrong } = lineDiff(expected, actual, comparison);
  const [wanted, got] = [countLines(expected), countLines(actual)];
  const { problem, hint } = firstDifference(firstWrong, comparison);
  const sizes = `\nIt has ${count(got, "line")}, and should have ${withCommas(wanted)}.`;
  return { problem: wanted === got ? problem : problem + sizes, hint, rows, rightLines };
}

function firstDifference(pair: LinePair | undefined, comparison: TextComparison): Diagnosis {
  const { expected, actual } = pair ?? {};
  if (!expected || !actual) {
    const { number, text } = expected ?? actual ?? { number: 1, text: "" };
    const has = expected ? "lacks" : "has an extra";
    return { problem: `${has} line ${number}: ${quoteLine(text)}.` };
  }
  const where = `line ${actual.number}`;
  const [wanted, got] = [withoutNewline(expected.text), withoutNewline(actual.text)];
  if (wanted === got) {
    return { problem: `has ${got === actual.text ? "no" : "a"} newline at the end of ${where}.` };
  }
  const spans = differingSpans(wanted, got, comparison);
  const [start] = spans.actual;
  const hint = lookAlikeHint(wanted.codePointAt(spans.expected[0]), got.codePointAt(start));
  const column = got.slice(0, start).replace(/[\u{10000}-\u{10ffff}]/gu, " ").length + 1;
  const atColumn = `at ${where}, column ${withCommas(column)}`;
  const sentence = (has: string, place: string, due: string): Diagnosis => ({
    problem: `has ${has} ${place}, where ${due} is expected.`,
    hint,
  });
  if (wanted.length === got.length && isDrawn(wanted) && isDrawn(got)) {
    return sentence(quoteCell(got, start), atColumn, quoteCell(wanted, spans.expected[0]));
  }
  const quoted = quoteDifference(wanted, got, spans);
  return sentence(quoted.actual, quoted.isWhole ? `on ${where}` : atColumn, quoted.expected);
}

// Curly quotes, dashes, accents and other alphabets can pass for what they are not.
function lookAlikeHint(expected = 0, actual = 0): string | undefined {
  const isPrintable = (code: number): boolean => !/\p{C}/u.test(String.fromCodePoint(code));
  if (Math.max(expected, actual) < 0x80 || ![expected, actual].every(isPrintable)) return undefined;
  const name = (code: number): string => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return `The character there should be ${name(expected)}, and yours is ${name(actual)}.`;
}
