import fc from "fast-check";
import { expect, test } from "vitest";
import { ndarray, tuple } from "../reference/module/define-reference.ts";
import { toValue } from "../reference/module/worker/values.ts";
import { valuesAgree } from "./values.ts";

const exact = { mode: "exact", ignoreCase: false };
const agree = (a, b, how = {}) => valuesAgree(toValue(a), toValue(b), { ...exact, ...how });
const float = (digits) => ({ type: "float", digits });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });

// Few leaves and keys, so that equal and nearly equal pairs come up often.
const { small } = fc.letrec((tie) => ({
  small: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, false, 0, 1, 0.5, "1", "", "null"),
    fc.array(tie("small"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("a", "b"), tie("small"), { noNullPrototype: true }),
  ),
}));

test("values agree exactly when they are deeply equal", async () => {
  const { isDeepStrictEqual } = await import("node:util");
  holds(small, small, (a, b) => agree(a, b) === isDeepStrictEqual(a, b));
  holds(fc.jsonValue(), (value) => agree(value, value));
});

test("a map's order plays no part, and a list's only does outside `unordered`", () => {
  holds(fc.uniqueArray(fc.integer(), { minLength: 2 }), (items) => {
    const mapOf = (keys) => new Map(keys.map((key) => [key, [key]]));
    const reversed = items.toReversed();
    expect(agree(mapOf(items), mapOf(reversed))).toBe(true);
    expect(agree(items, reversed)).toBe(false);
    expect(agree(items, reversed, { mode: "unordered" })).toBe(true);
  });
  expect(agree([1, 1, 2], [1, 2, 2], { mode: "unordered" })).toBe(false);
});

test("an integer equals the float of the same value, and no other", () => {
  holds(fc.integer(), (n) => valuesAgree(toValue(n), float(`${n}.0`), exact));
  expect(valuesAgree(toValue(2n ** 53n + 1n), float("9007199254740992"), exact)).toBe(false);
  expect(valuesAgree(float("NaN"), float("NaN"), exact)).toBe(true);
});

test("a tolerance reaches into values, but not between two integers", () => {
  const tolerance = { absolute: 1.5, relative: 0 };
  expect(agree({ a: [2] }, { a: [2.5] }, { tolerance })).toBe(true);
  expect(agree(2, 4.5, { tolerance })).toBe(false);
  expect(agree(2, 3, { tolerance })).toBe(false);
});

test("a plain list accepts any sequence, and a tag only its own type", () => {
  const kinds = [[1], tuple([1]), ndarray([1]), new Set([1])];
  const table = kinds.map((expected) =>
    kinds.map((actual) => Number(agree([expected], [actual]))).join(""),
  );
  expect(table).toEqual(["1110", "0100", "0010", "0001"]);
});

test("sets agree exactly when some order of the items agrees", () => {
  const orders = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
  const half = fc.integer({ min: 8, max: 11 }).map((n) => n + 0.5);
  const points = fc.uniqueArray(fc.tuple(half, half), {
    minLength: 4,
    maxLength: 4,
    selector: String,
  });
  holds(points, points, fc.constantFrom(0, 1, 2), (a, b, absolute) => {
    const how = { tolerance: { absolute, relative: 0 } };
    expect(agree(new Set(a), new Set(b), how)).toBe(
      orders(b).some((order) => agree(a, order, how)),
    );
    expect(agree(new Set(a), new Set(a.toReversed()), how)).toBe(true);
  });
});

test("what YAML cannot write equals nothing", () => {
  const set = { type: "other", typeName: "set", shown: "{1}" };
  expect(valuesAgree(set, set, exact)).toBe(false);
});
