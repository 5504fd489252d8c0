// What makes two values look different only where they are different.
import type { Value } from "../../model/call.ts";
import type { Notation } from "../../model/call-report.ts";
import type { Diff } from "../../model/finding.ts";
import { sumOf } from "../../support/collections.ts";
import { diffTexts } from "../diff-texts.ts";
import { acceptsTag, sortedEntries, sortedItems } from "../values.ts";

const spareSize = 200_000;

/** Explaining such a value would take seconds, in which a server answers nobody. */
export function isFarLarger(actual: Value, expected: Value): boolean {
  return sizeOf(actual) > 2 * sizeOf(expected) + spareSize;
}

export function diffValues(
  subject: string,
  expected: Value,
  actual: Value,
  notation: Notation,
): Diff {
  const text = (value: Value): Buffer => Buffer.from(`${notation.literal(inFixedOrder(value))}\n`);
  return diffTexts(subject, text(expected), text(actual));
}

/** `expected`, with each plain list as the sequence that the student chose in its place. */
export function withTypesOf(actual: Value | undefined, expected: Value): Value {
  if (expected.type === "map" && actual?.type === "map") {
    const others = sortedEntries(actual.entries);
    return {
      type: "map",
      entries: sortedEntries(expected.entries).map(([key, item], at) => [
        key,
        withTypesOf(others[at]?.[1], item),
      ]),
    };
  }
  if (expected.type !== "list" || actual?.type !== "list") return expected;
  return {
    type: "list",
    tag: acceptsTag(expected.tag, actual.tag) ? actual.tag : expected.tag,
    items: expected.items.map((item, at) => withTypesOf(actual.items[at] ?? actual.items[0], item)),
  };
}

function inFixedOrder(value: Value): Value {
  if (value.type === "list") {
    const items = value.tag === "set" ? sortedItems(value.items) : value.items;
    return { ...value, items: items.map(inFixedOrder) };
  }
  if (value.type !== "map") return value;
  return {
    ...value,
    entries: sortedEntries(value.entries).map(([key, item]) => [key, inFixedOrder(item)]),
  };
}

function sizeOf(value: Value): number {
  if (value.type === "list") return 1 + sumOf(value.items, sizeOf);
  if (value.type === "map") return 1 + sumOf(value.entries, (entry) => sumOf(entry, sizeOf));
  return value.type === "string" ? 1 + value.value.length / 10 : 1;
}
