import type { TextComparison } from "../../model/assignment.ts";
import { keepingTags, type Value } from "../../model/call.ts";
import type { Notation } from "../../model/call-report.ts";
import type { Finding } from "../../model/finding.ts";
import { count } from "../../support/text.ts";
import { type Difference, firstDifference, itemsNotIn, valuesAgree } from "../values.ts";
import { diffValues, isFarLarger, withTypesOf } from "./show-values.ts";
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

/** Names the near miss, and shows both values as the student's language writes them. */
export function explainValue(given: WrongValue): Finding {
  const { title, actual, notation } = given;
  if (isFarLarger(actual, given.expected)) {
    const message = `${title} returned ${kindOf(actual, notation)} that is far larger than the right answer.`;
    return { kind: "output", message, hint: "Look for a loop that goes on for too long." };
  }
  const expected = withTypesOf(actual, given.expected);
  const wrong = { ...given, expected };
  const [problem, hint, diagnosis] = wrongType(wrong) ?? nearMiss(given) ?? plainDifference(wrong);
  const diffs = [diffValues("Return value", expected, actual, notation)];
  return {
    kind: "output",
    message: `${title} ${problem}.`,
    hint,
    diagnosis: diagnosis && `${title} ${diagnosis}`,
    diffs,
  };
}

/** A list, tuple, set or array in place of another of these, with nothing else wrong. */
function wrongType(wrong: WrongValue): Diagnosis | undefined {
  const { comparison, notation } = wrong;
  const {
    expected,
    actual,
    path = [],
  } = firstDifference(wrong.expected, wrong.actual, comparison) ?? {};
  if (expected?.type !== "list" || actual?.type !== "list" || expected.tag === actual.tag)
    return undefined;
  const hasSet = expected.tag === "set" || actual.tag === "set";
  const untyped = (value: Value): Value => {
    const plain = keepingTags(value, () => false);
    return hasSet ? asSetsAt(path.length, plain) : plain;
  };
  if (!valuesAgree(untyped(wrong.expected), untyped(wrong.actual), comparison)) return undefined;
  const [wanted, got] = [kindOf(expected, notation), kindOf(actual, notation)];
  return [
    `returned ${got}${placeOf(path, wrong)}, where ${wanted} is expected`,
    "The items are right. Only their container has the wrong type.",
    `${got} for ${wanted}`,
  ];
}

function asSetsAt(depth: number, value: Value): Value {
  const inner = (item: Value): Value => asSetsAt(depth - 1, item);
  if (value.type === "map")
    return { ...value, entries: value.entries.map(([key, item]) => [key, inner(item)]) };
  if (value.type !== "list") return value;
  return depth === 0 ? { ...value, tag: "set" } : { ...value, items: value.items.map(inner) };
}

function placeOf(path: readonly Value[], { comparison, notation }: WrongValue): string {
  // Sorted items have no index that the student would know.
  const steps = comparison.mode === "unordered" ? [] : path.slice(0, 8);
  return steps.length > 0
    ? ` at ${steps.map((step) => `[${brief(step, notation)}]`).join("")}`
    : "";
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
  const at = placeOf(path, wrong);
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
    if (expected.tag === "set")
      return [`returned ${got}${at} ${setMistake(expected.items, actual.items, wrong)}`];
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

function setMistake(
  expected: Value[],
  actual: Value[],
  { comparison, notation }: WrongValue,
): string {
  // Where near items count as equal, those without an exact equal need not be the wrong ones.
  const isExact = !comparison.tolerance && !comparison.ignoreCase;
  const [[lacking], [extra]] = [itemsNotIn(expected, actual), itemsNotIn(actual, expected)];
  if (isExact && lacking) return `that lacks ${brief(lacking, notation)}`;
  if (isExact && extra) return `that should not have ${brief(extra, notation)}`;
  return "with the wrong items";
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
