import { count, withCommas } from "../../support/text.ts";
import { lineDiff } from "../diff/line-diff.ts";
import { differingSpans } from "../diff/mark.ts";
import { sameText } from "../matches.ts";
import { countLines, foldCase, skipBlanks, trimBlanks } from "../scan.ts";
import type { Diagnosis, Texts } from "./explanation.ts";
import { extraLines, missingLine, prompts, surroundedAnswer } from "./extra-text.ts";
import { hasDrawing, isDrawn, isSmall, labelOf } from "./pieces.ts";
import { describeDue, quoteDifference, quoteStart, withoutNewline } from "./quote.ts";
import { wrongToken } from "./wrong-token.ts";

/** A simple thing that is all that is wrong with a text, if there is one. */
export function nearMiss(texts: Texts): Partial<Diagnosis> | undefined {
  for (const rule of rules) {
    const diagnosis = rule(texts);
    if (diagnosis) return diagnosis;
  }
  return undefined;
}

// The narrowest comes first: a missing newline is also a matter of spacing.
const rules = [
  emptiness,
  finalNewline,
  strayCharacters,
  lineEnds,
  letterCase,
  extraLines,
  missingLine,
  spacing,
  order,
  prompts,
  stopsEarly,
  surroundedAnswer,
  wrongToken,
];

function emptiness({ expected, actual }: Texts): Diagnosis | undefined {
  if (actual === "") return { problem: `is empty, and ${describeDue(expected)}.` };
  if (expected !== "") return undefined;
  return { problem: `should be empty, but has ${quoteStart(actual)}.` };
}

function finalNewline({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  if (comparison.mode !== "exact") return undefined;
  if (sameText(expected, `${actual}\n`, comparison)) {
    const isEnded = actual.endsWith("\n");
    const lack = isEnded ? "an empty line at the end" : "the final newline";
    const order = isEnded ? "Print an empty line at the end" : 'End the last line with "\\n"';
    return {
      problem: `is right, except that ${lack} is missing.`,
      hint: `${order}.`,
      mistake: `lacks ${lack}`,
      fix: { order, text: `${actual}\n` },
    };
  }
  if (!sameText(`${expected}\n`, actual, comparison)) return undefined;
  const extra = expected.endsWith("\n") ? "blank line" : "newline";
  return {
    problem: `is right, except for an extra ${extra} at the end.`,
    hint: 'Print one "\\n" fewer.',
    mistake: `extra ${extra} at the end`,
    fix: { order: `Remove the ${extra} at the end`, text: actual.slice(0, -1) },
  };
}

const strays = [
  {
    pattern: /\r(?=\n)/g,
    name: "its CRLF line ends",
    order: 'End each line with "\\n", not "\\r\\n"',
    hint: 'End each line with "\\n" alone, without a carriage return ("\\r").',
  },
  {
    pattern: /\0+/g,
    name: "NUL bytes",
    order: 'Remove the NUL bytes ("\\0")',
    hint: "Check the length that you write, and that each character has been set.",
  },
  {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
    pattern: /\x1b\[[\d;]*m/g,
    name: "terminal colour codes",
    order: "Remove the colour codes",
    hint: "Print plain text, or use colour only when writing to a terminal.",
  },
  {
    pattern: /^\ufeff/g,
    name: "a byte order mark at its start",
    order: "Remove the byte order mark",
    hint: "Write UTF-8 without a byte order mark.",
  },
];

function strayCharacters({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  for (const { pattern, name, hint, order } of strays) {
    const text = actual.replace(pattern, "");
    if (text.length < actual.length && sameText(expected, text, comparison)) {
      return {
        problem: `is right, except for ${name}.`,
        hint,
        mistake: name,
        fix: { order, text },
      };
    }
  }
  return undefined;
}

function lineEnds({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  const trimmed = (text: string): string => text.replace(/(?<![ \t])[ \t]+(?=\n|$)/g, "");
  const text = trimmed(actual);
  const hint = "In the diff, · stands for a space.";
  if (text !== actual && sameText(expected, text, comparison)) {
    return {
      problem: "is right, except for spaces at the end of a line.",
      hint,
      mistake: "spaces at the end of a line",
      fix: { order: "Remove the spaces at the end of each line", text },
    };
  }
  if (comparison.mode !== "exact" || !sameText(trimmed(expected), actual, comparison))
    return undefined;
  const problem = "is right, except that spaces are missing at the end of a line.";
  return { problem, hint, mistake: "no spaces at the end of a line" };
}

function letterCase(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison } = texts;
  if (!sameText(expected, actual, { ...comparison, ignoreCase: true })) return undefined;
  return { ...wrongToken(texts), problem: `differs only in letter case${example(texts)}.` };
}

function spacing(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison } = texts;
  const [wanted, got] = [foldCase(expected, comparison), foldCase(actual, comparison)];
  let [left, right] = [skipBlanks(wanted, 0), skipBlanks(got, 0)];
  while (left < wanted.length && wanted.charCodeAt(left) === got.charCodeAt(right)) {
    left = skipBlanks(wanted, left + 1);
    right = skipBlanks(got, right + 1);
  }
  if (left < wanted.length || right < got.length) return undefined;
  if (sameText(expected, actual, { ...comparison, mode: "lines" })) {
    return { problem: "differs only in spacing: in how its lines end." };
  }
  // In a drawing, a space is a cell like any other.
  if (hasDrawing(expected)) return undefined;
  const digits = (text: string): string => text.replace(/\D+/g, " ").trim();
  // "1 23" for "12 3" is a wrong answer. "123" for "1 2 3" lacks its spaces.
  if (digits(wanted) !== digits(got) && digits(wanted).length === digits(got).length)
    return undefined;
  const [due, has] = [countLines(trimBlanks(expected)), countLines(trimBlanks(actual))];
  if (due === has || comparison.mode === "tokens")
    return { ...wrongToken(texts), problem: `differs only in spacing${example(texts)}.` };
  return {
    problem: `differs only in spacing: it has ${count(has, "line")}, and should have ${withCommas(due)}.`,
    mistake: has === 1 ? "all on one line" : undefined,
  };
}

/** The first wrong line, where the lines of both texts stand in the same places. */
function example({ expected, actual, comparison }: Texts): string {
  if (comparison.mode === "unordered") return "";
  if (countLines(trimBlanks(expected)) !== countLines(trimBlanks(actual))) return "";
  const pair = lineDiff(expected, actual, comparison).firstWrong;
  if (!pair?.expected || !pair.actual) return "";
  const [wanted, got] = [withoutNewline(pair.expected.text), withoutNewline(pair.actual.text)];
  const quoted = quoteDifference(wanted, got, differingSpans(wanted, got, comparison));
  return `: ${quoted.actual} should be ${quoted.expected}`;
}

function order(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison } = texts;
  if (!sameText(expected, actual, { ...comparison, mode: "unordered" })) return undefined;
  const { expected: due, actual: has } = lineDiff(expected, actual, comparison).firstWrong ?? {};
  // Rows that have changed places are more likely wrong cells.
  if (isDrawn((due ?? has)?.text ?? "")) return undefined;
  const problem = "has the right lines in the wrong order.";
  if (!isSmall(texts)) return { problem };
  const lines = withoutNewline(actual).split("\n");
  const text = lines.toReversed().join("\n") + (actual.endsWith("\n") ? "\n" : "");
  const labels = (all: string): string =>
    [...new Set(all.split("\n").map((line) => labelOf(line, texts)))].join();
  const [wanted, got] = [labels(expected), labels(actual)];
  const fix = { order: "Print the lines in the opposite order", text };
  if (wanted !== got && /[:=]/.test(expected)) return { problem, mistake: `order ${got}`, fix };
  if (sameText(expected, text, comparison)) return { problem, mistake: "opposite order", fix };
  // Any other order of data may come from any bug in a sort.
  const isSorted = lines.every((line, at) => line >= (lines[at - 1] ?? ""));
  return isSorted ? { problem, mistake: "sorted as text" } : { problem };
}

function stopsEarly({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  const wanted = foldCase(trimBlanks(expected), comparison);
  const got = foldCase(trimBlanks(actual), comparison);
  if (got === "" || !wanted.startsWith(got)) return undefined;
  // An empty line in place of an answer is no stop.
  if (countLines(actual) >= countLines(expected)) return undefined;
  if (!/^\r?\n/.test(wanted.slice(got.length, got.length + 2))) return undefined;
  const lines = `${withCommas(countLines(got))} of ${count(countLines(wanted), "line")}`;
  return { problem: `stops early, after ${lines}.` };
}
