import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOf } from "./digest.ts";

test("the order of keys, and absent keys, make no difference", () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (record) => {
    const reversed = Object.entries(record).reverse();
    expect(digestOf(new Map([["an absent key", undefined], ...reversed]))).toBe(digestOf(record));
  });
  fc.assert(property, { seed: 7 });
});

test("values that could be confused have digests of their own", () => {
  const scalars = [
    1,
    "1",
    "",
    null,
    undefined,
    true,
    "true",
    NaN,
    Infinity,
    -Infinity,
    "\ud800",
    "\ud801",
  ];
  const bytes = [
    Buffer.from("1"),
    Buffer.from(""),
    [Buffer.from("a"), Buffer.from("b")],
    [Buffer.from("ab")],
  ];
  const nested = [[], {}, [[]], [[], []], [[[]]], ["a", "b"], ["ab"], { a: "b" }, { a: null }];
  const values = [...scalars, ...bytes, ...nested];
  expect(new Set(values.map((value) => digestOf(value))).size).toBe(values.length);
});
