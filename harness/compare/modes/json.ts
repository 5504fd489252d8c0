import type { TextComparison } from "../../model/assignment.ts";
import { numbersAgree } from "../numbers.ts";
import { foldCase } from "../scan.ts";
import { type JsonError, type JsonValue, parseJson } from "./parse-json.ts";

/** The values at one place in both documents. One of them may have nothing there. */
export interface JsonPair {
  expected: JsonValue | undefined;
  actual: JsonValue | undefined;
  within?: { parent: JsonPair; step: string | number };
}

export type JsonOutcome =
  | { kind: "same" }
  /** Such as the empty output of a case that must fail. It is compared as lines. */
  | { kind: "expected-is-text" }
  | { kind: "invalid"; error: JsonError }
  | { kind: "different"; pair: JsonPair };

// Room to parse, and so to explain, an answer that is much too long.
const spareValues = 100_000;

export function compareJson(
  expectedText: string,
  actualText: string,
  comparison: TextComparison,
): JsonOutcome {
  const expected = parseJson(expectedText);
  if (expected.type === "error") return { kind: "expected-is-text" };
  const actual = parseJson(actualText, expectedText.length + spareValues);
  if (actual.type === "error") return { kind: "invalid", error: actual };
  const pending: JsonPair[] = [{ expected, actual }];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    if (!agreeOnTheSurface(pair, comparison)) return { kind: "different", pair };
    for (const child of childrenOf(pair, comparison).reverse()) pending.push(child);
  }
  return { kind: "same" };
}

function agreeOnTheSurface({ expected, actual }: JsonPair, comparison: TextComparison): boolean {
  if (!expected || expected.type !== actual?.type) return false;
  if (!("text" in expected && "text" in actual)) return true;
  return (
    foldCase(expected.text, comparison) === foldCase(actual.text, comparison) ||
    (expected.type === "number" && numbersAgree(expected.text, actual.text, comparison.tolerance))
  );
}

function childrenOf(parent: JsonPair, comparison: TextComparison): JsonPair[] {
  const { expected, actual } = parent;
  const child = (step: string | number, wanted?: JsonValue, got?: JsonValue): JsonPair => ({
    expected: wanted,
    actual: got,
    within: { parent, step },
  });
  if (expected?.type === "array" && actual?.type === "array") {
    const length = Math.max(expected.items.length, actual.items.length);
    return Array.from({ length }, (_, at) => child(at, expected.items[at], actual.items[at]));
  }
  if (expected?.type !== "object" || actual?.type !== "object") return [];
  const spare = new Map([...actual.members].filter(([key]) => !expected.members.has(key)));
  const respelt = new Map([...spare.keys()].map((key) => [foldCase(key, comparison), key]));
  const children = [...expected.members].map(([key, value]) => {
    if (actual.members.has(key)) return child(key, value, actual.members.get(key));
    const spelling = respelt.get(foldCase(key, comparison)) ?? key;
    const pair = child(key, value, spare.get(spelling));
    spare.delete(spelling);
    return pair;
  });
  return [...children, ...[...spare].map(([key, value]) => child(key, undefined, value))];
}
