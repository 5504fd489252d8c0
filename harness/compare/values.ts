import { exactly, type TextComparison } from "../model/assignment.ts";
import type { ListTag, Value } from "../model/call.ts";
import { byCodeUnits } from "../support/collections.ts";
import { isClose } from "./numbers.ts";
import { canPairUp } from "./pair-up.ts";

type NumberValue = Extract<Value, { digits: string }>;

/** Where two values first differ. `path` holds the indexes and keys that lead there. */
export interface Difference {
  path: Value[];
  expected: Value;
  actual: Value;
}

export function valuesAgree(expected: Value, actual: Value, comparison: TextComparison): boolean {
  return firstDifference(expected, actual, comparison) === undefined;
}

export function firstDifference(
  expected: Value,
  actual: Value,
  comparison: TextComparison,
): Difference | undefined {
  // Lists of different lengths differ in any order, and a long one is slow to sort.
  const isWorthSorting =
    expected.type === "list" &&
    actual.type === "list" &&
    expected.items.length === actual.items.length;
  const arrange = (value: Value): Value =>
    comparison.mode === "unordered" && isWorthSorting && value.type === "list"
      ? { ...value, items: sortedItems(value.items, comparison.ignoreCase) }
      : value;
  return differ(arrange(expected), arrange(actual), comparison);
}

/** A map's entries in one fixed order, whatever order they were made in. */
export function sortedEntries(entries: [Value, Value][]): [Value, Value][] {
  return sortedBy(entries, ([key]) => spelling(key, false));
}

/** A set's items in one fixed order. */
export function sortedItems(items: readonly Value[], ignoreCase = false): Value[] {
  return sortedBy(items, (item) => spelling(item, ignoreCase));
}

export function withoutRepeats(items: readonly Value[]): Value[] {
  return [...new Map(items.map((item) => [spelling(item, false), item])).values()];
}

/** The items that have no exact equal among `others`. */
export function itemsNotIn(items: readonly Value[], others: readonly Value[]): Value[] {
  const spellings = new Set(others.map((item) => spelling(item, false)));
  return items.filter((item) => !spellings.has(spelling(item, false)));
}

/** A plain list stands for any sequence. A set is none, as it has no order. */
export function acceptsTag(expected: ListTag | undefined, actual: ListTag | undefined): boolean {
  return expected === actual || (expected === undefined && actual !== "set");
}

function differ(
  expected: Value,
  actual: Value,
  comparison: TextComparison,
): Difference | undefined {
  const here = { path: [], expected, actual };
  const within = (step: Value, left: Value, right: Value): Difference | undefined => {
    const inner = differ(left, right, comparison);
    return inner && { ...inner, path: [step, ...inner.path] };
  };
  if (expected.type === "list" && actual.type === "list") {
    if (!acceptsTag(expected.tag, actual.tag)) return here;
    if (expected.items.length !== actual.items.length) return here;
    if (expected.tag === "set")
      return agreeInAnyOrder(expected.items, actual.items, comparison) ? undefined : here;
    for (const [at, item] of expected.items.entries()) {
      const found = within({ type: "integer", digits: `${at}` }, item, actual.items[at] ?? actual);
      if (found) return found;
    }
    return undefined;
  }
  if (expected.type === "map" && actual.type === "map") {
    if (expected.entries.length !== actual.entries.length) return here;
    const others = sortedEntries(actual.entries);
    for (const [at, [key, item]] of sortedEntries(expected.entries).entries()) {
      const [otherKey, other] = others[at] ?? [actual, actual];
      const found = differ(key, otherKey, exactly) ? here : within(key, item, other);
      if (found) return found;
    }
    return undefined;
  }
  return scalarsAgree(expected, actual, comparison) ? undefined : here;
}

function agreeInAnyOrder(expected: Value[], actual: Value[], comparison: TextComparison): boolean {
  const lefts = sortedItems(expected, comparison.ignoreCase);
  const rights = sortedItems(actual, comparison.ignoreCase);
  return canPairUp(lefts.length, (at, otherAt) => {
    const [left, right] = [lefts[at], rights[otherAt]];
    return left !== undefined && right !== undefined && !differ(left, right, comparison);
  });
}

function scalarsAgree(
  expected: Value,
  actual: Value,
  { ignoreCase, tolerance }: TextComparison,
): boolean {
  const areNumbers = "digits" in expected && "digits" in actual;
  if (!areNumbers && (expected.type !== actual.type || actual.type === "other")) return false;
  if (spelling(expected, ignoreCase) === spelling(actual, ignoreCase)) return true;
  // A reference cannot tell 2.0 from 2, so the tolerance holds unless both are integers.
  if (!areNumbers || !tolerance || (expected.type === "integer" && actual.type === "integer"))
    return false;
  return isClose(Number(expected.digits), Number(actual.digits), tolerance);
}

/** One text for all the values that are exactly equal. */
function spelling(value: Value, ignoreCase: boolean): string {
  switch (value.type) {
    case "integer":
    case "float":
      return exactDigits(value);
    case "string":
      return JSON.stringify(ignoreCase ? value.value.toUpperCase() : value.value);
    case "boolean":
      return String(value.value);
    case "list": {
      const items = value.items.map((item) => spelling(item, ignoreCase));
      return value.tag === "set" ? `<${items.sort()}>` : `[${items}]`;
    }
    case "map":
      return `{${sortedEntries(value.entries).map(([key, item]) => `${spelling(key, false)}:${spelling(item, ignoreCase)}`)}}`;
    default:
      return value.type;
  }
}

function exactDigits({ type, digits }: NumberValue): string {
  if (type === "integer") return digits;
  const number = Number(digits);
  return String(Number.isInteger(number) ? BigInt(number) : number);
}

function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => byCodeUnits(a.key, b.key))
    .map(({ item }) => item);
}
