import type { TextComparison } from "../../model/assignment.ts";
import { count, withCommas } from "../../support/text.ts";
import { sameText } from "../matches.ts";
import { countLines, foldCase, lineNumberAt, skipBlanks, trimBlanks } from "../scan.ts";
import type { Diagnosis } from "./explanation.ts";

interface Texts {
  expected: string;
  actual: string;
  comparison: TextComparison;
}

/** A simple thing that is all that is wrong with a text, if there is one. */
export function nearMiss(
  expected: string,
  actual: string,
  comparison: TextComparison,
): Diagnosis | undefined {
  for (const rule of rules) {
    const diagnosis = rule({ expected, actual, comparison });
    if (diagnosis) return diagnosis;
  }
  return undefined;
}

// The narrowest comes first: a missing newline is also a matter of spacing.
const rules = [emptiness, finalNewline, strayCharacters, letterCase, spacing, order, partOfWhole];

function emptiness({ expected, actual }: Texts): Diagnosis | undefined {
  if (actual === "") {
    return {
      problem: "is empty.",
      hint: "Check that your program reaches the code that writes it.",
    };
  }
  return expected === "" ? { problem: "should be empty." } : undefined;
}

function finalNewline({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  if (comparison.mode !== "exact") return undefined;
  if (sameText(expected, `${actual}\n`, comparison)) {
    const hint = 'End the last line with "\\n".';
    return { problem: "is right, except that the final newline is missing.", hint };
  }
  if (!sameText(`${expected}\n`, actual, comparison)) return undefined;
  const extra = expected.endsWith("\n") ? "an extra blank line" : "an extra newline";
  return { problem: `is right, except for ${extra} at the end.`, hint: 'Print one "\\n" fewer.' };
}

const strays = [
  {
    pattern: /\r(?=\n)/g,
    name: "its CRLF line ends",
    hint: 'End each line with "\\n" alone, without a carriage return ("\\r").',
  },
  {
    pattern: /\0+/g,
    name: "NUL bytes",
    hint: "A string's terminating \\0 is not part of its text. Check the length that you write.",
  },
  {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
    pattern: /\x1b\[[\d;]*m/g,
    name: "terminal colour codes",
    hint: "Print plain text, or use colour only when writing to a terminal.",
  },
  {
    pattern: /^\ufeff/g,
    name: "a byte order mark at its start",
    hint: "Write UTF-8 without a byte order mark.",
  },
];

function strayCharacters({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  for (const { pattern, name, hint } of strays) {
    const cleaned = actual.replace(pattern, "");
    if (cleaned.length < actual.length && sameText(expected, cleaned, comparison)) {
      return { problem: `is right, except for ${name}.`, hint };
    }
  }
  return undefined;
}

function letterCase({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  if (!sameText(expected, actual, { ...comparison, ignoreCase: true })) return undefined;
  return { problem: "differs only in letter case.", hint: "Check your capital and small letters." };
}

function spacing({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  const [wanted, got] = [foldCase(expected, comparison), foldCase(actual, comparison)];
  let [left, right] = [skipBlanks(wanted, 0), skipBlanks(got, 0)];
  while (left < wanted.length && wanted.charCodeAt(left) === got.charCodeAt(right)) {
    left = skipBlanks(wanted, left + 1);
    right = skipBlanks(got, right + 1);
  }
  if (left < wanted.length || right < got.length) return undefined;
  // In a drawing, a space that has changed places with another character is no matter of layout.
  const isRearranged =
    wanted.length === got.length && !sameText(expected, actual, { ...comparison, mode: "tokens" });
  if (isRearranged) return undefined;
  if (sameText(expected, actual, { ...comparison, mode: "lines" })) {
    const problem = "differs only in spacing: spaces at the end of a line, or how the lines end.";
    return { problem, hint: "In the diff, · stands for a space." };
  }
  return { problem: "differs only in spacing.", hint: "Check your spaces, tabs and line breaks." };
}

function order({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  if (!sameText(expected, actual, { ...comparison, mode: "unordered" })) return undefined;
  return { problem: "has the right lines in the wrong order." };
}

function partOfWhole({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  const wanted = foldCase(trimBlanks(expected), comparison);
  const got = foldCase(trimBlanks(actual), comparison);
  if (wanted === "" || got === "") return undefined;
  if (wanted.startsWith(got) && /^\r?\n/.test(wanted.slice(got.length, got.length + 2))) {
    const lines = `${withCommas(countLines(got))} of ${count(countLines(wanted), "line")}`;
    const hint = "Check where your loops end, and that all output is flushed.";
    return { problem: `stops early, after ${lines}.`, hint };
  }
  const hint = "Print only what the task asks for: no prompts, labels or debugging output.";
  const [whole, part] = [`\n${got}\n`, `\n${wanted}\n`];
  // Searching for all of a long answer among lines that repeat would take quadratic time.
  const at = whole.indexOf(part.slice(0, 200));
  if (at !== -1 && whole.startsWith(part, at)) {
    const extra = countLines(got) - countLines(wanted);
    const where = at === 0 ? "after" : lineNumberAt(got, at) > extra ? "before" : "around";
    return {
      problem: `has the right answer, with ${count(extra, "extra line")} ${where} it.`,
      hint,
    };
  }
  // Only after a label or prompt: "15" does not hold the answer "5".
  const isPrompted =
    got.endsWith(wanted) && /[:?>=] ?$/.test(got.slice(0, -wanted.length).slice(-2));
  return isPrompted
    ? { problem: "has the right answer, with extra text before it.", hint }
    : undefined;
}
