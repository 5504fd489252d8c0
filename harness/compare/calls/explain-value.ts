import type { TextComparison } from "../../model/assignment.ts";
import type { Value } from "../../model/call.ts";
import type { Notation } from "../../model/call-report.ts";
import type { Finding } from "../../model/finding.ts";
import { sumOf } from "../../support/collections.ts";
import { count } from "../../support/text.ts";
import { diffTexts } from "../diff-texts.ts";
import { type Difference, firstDifference, sortedEntries, valuesAgree } from "../values.ts";
import { brief, kindOf } from "./wording.ts";

export interface WrongValue {
  /** The step, as the start of a sentence. */
  title: string;
  expected: Value;
  actual: Value;
  printed: string;
  comparison: TextComparison;
  notation: Notation;
}

/** `diagnosis` is absent where two bugs could give the same problem. */
type Diagnosis = [problem: string, hint?: string, diagnosis?: string];

const spareSize = 200_000;

/** Names the near miss, and shows both values as the student's language writes them. */
export function explainValue(wrong: WrongValue): Finding {
  const { title, expected, actual, notation } = wrong;
  // Explaining it would take seconds, in which a server answers nobody.
  if (sizeOf(actual) > 2 * sizeOf(expected) + spareSize) {
    const message = `${title} returned ${kindOf(actual, notation)} that is far larger than the right answer.`;
    return { kind: "output", message, hint: "Look for a loop that goes on for too long." };
  }
  const [problem, hint, diagnosis] = nearMiss(wrong) ?? plainDifference(wrong);
  const text = (value: Value): Buffer =>
    Buffer.from(`${notation.literal(withSortedMaps(value))}\n`);
  const diffs = [diffTexts("Return value", text(expected), text(actual))];
  return {
    kind: "output",
    message: `${title} ${problem}.`,
    hint,
    diagnosis: diagnosis && `${title} ${diagnosis}`,
    diffs,
  };
}

function nearMiss({
  expected,
  actual,
  printed,
  comparison,
  notation,
}: WrongValue): Diagnosis | undefined {
  const [wanted, got] = [kindOf(expected, notation), kindOf(actual, notation)];
  const agree = (value: Value, how: Partial<TextComparison> = {}): boolean =>
    valuesAgree(expected, value, { ...comparison, ...how });
  const letters = lettersOf(expected);
  const hasLetters = letters !== "" && letters === lettersOf(actual);
  if (
    actual.type === "list" &&
    actual.items.length === 1 &&
    actual.items.every((item) => agree(item))
  ) {
    return [`returned the right value inside ${got}`, "Return the value itself.", "wrapped"];
  }
  if (hasLetters && actual.type === "string" && expected.type === "list") {
    const hint = `Return the items in ${wanted}, and do not join them.`;
    return [`returned ${got} with the right letters, where ${wanted} is expected`, hint, "joined"];
  }
  if (hasLetters && actual.type === "list" && expected.type === "string") {
    return [
      `returned ${got} with the right letters, where ${wanted} is expected`,
      "Join them.",
      "not joined",
    ];
  }
  const shown = onlyLetters(printed);
  if (
    letters &&
    !hasLetters &&
    (actual.type === "null" ? shown.endsWith(letters) : shown === letters)
  ) {
    const hint = "Printing only shows a value. The code that made the call gets what you return.";
    return [
      `printed the answer instead of returning it: it returned ${brief(actual, notation)}`,
      hint,
      "printed",
    ];
  }
  if (actual.type === "null") {
    return [
      `returned ${got}, where ${wanted} is expected`,
      "Does every way through it return a value?",
    ];
  }
  if (agree(actual, { mode: "unordered" }))
    return ["returned the right items in the wrong order", undefined, "order"];
  if (agree(actual, { ignoreCase: true }))
    return ["returned the right text in the wrong letter case", undefined, "case"];
  if (expected.type === "string" && actual.type === "string") {
    const bare = (text: string): string => text.replace(/\s/g, "");
    if (bare(expected.value) === bare(actual.value))
      return ["returned the right text with the wrong spacing", undefined, "spacing"];
  }
  return undefined;
}

function plainDifference(wrong: WrongValue): Diagnosis {
  const { notation, comparison } = wrong;
  const difference: Difference = firstDifference(wrong.expected, wrong.actual, comparison) ?? {
    ...wrong,
    path: [],
  };
  const { expected, actual, path } = difference;
  // Sorted items have no index that the student would know.
  const steps = comparison.mode === "unordered" ? [] : path.slice(0, 8);
  const at =
    steps.length > 0 ? ` at ${steps.map((step) => `[${brief(step, notation)}]`).join("")}` : "";
  const [wanted, got] = [kindOf(expected, notation), kindOf(actual, notation)];
  if (wanted !== got && !("digits" in expected && "digits" in actual)) {
    const isRightText = lettersOf(expected) !== "" && lettersOf(expected) === lettersOf(actual);
    const what = isRightText
      ? `the right characters in the wrong type${at}: ${got}`
      : `${got}${at}`;
    return [
      `returned ${what}, where ${wanted} is expected`,
      undefined,
      isRightText ? `${got} for ${wanted}` : undefined,
    ];
  }
  if (expected.type === "list" && actual.type === "list") {
    return [
      `returned ${got} of ${count(actual.items.length, "item")}${at}, where it should have ${expected.items.length}`,
    ];
  }
  if (expected.type === "map") return [`returned ${got} with the wrong keys${at}`];
  const problem = `returned ${brief(actual, notation)}${at}, where ${brief(expected, notation)} is expected`;
  const isRounding = valuesAgree(expected, actual, {
    ...comparison,
    tolerance: { absolute: 0, relative: 1e-3 },
  });
  return [problem, isRounding ? "That is close. Check how and when you round." : undefined];
}

function sizeOf(value: Value): number {
  if (value.type === "list") return 1 + sumOf(value.items, sizeOf);
  if (value.type === "map") return 1 + sumOf(value.entries, (entry) => sumOf(entry, sizeOf));
  return value.type === "string" ? 1 + value.value.length / 10 : 1;
}

/** What is left of a value without its brackets, quotes, commas and spaces. */
function lettersOf(value: Value): string {
  if (value.type === "list") return value.items.map(lettersOf).join("");
  if (value.type === "map") return value.entries.flat().map(lettersOf).join("");
  if ("digits" in value) return value.digits;
  return "value" in value ? onlyLetters(String(value.value)) : "";
}

function onlyLetters(text: string): string {
  return text
    .replace(/=>|[\s,:"'[\](){}]/g, "")
    .replace(/^(True|False)$/, (word) => word.toLowerCase());
}

// Order plays no part in a map's verdict, so it must not show up as a difference.
function withSortedMaps(value: Value): Value {
  if (value.type === "list") return { ...value, items: value.items.map(withSortedMaps) };
  if (value.type !== "map") return value;
  return {
    ...value,
    entries: sortedEntries(value.entries).map(([key, item]) => [key, withSortedMaps(item)]),
  };
}
