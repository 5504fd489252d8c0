import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { equalTo } from "../testing/reports.ts";
import { decode, strayByteOf } from "./decode.ts";
import { matches } from "./matches.ts";
import { parseJson } from "./modes/parse-json.ts";

const seeded = { seed: 7, numRuns: 500 };
const tolerance = { absolute: 1e-6, relative: 1e-6 };
const modes = ["exact", "lines", "tokens", "unordered", "json"];

function accepts(expected, actual, mode = "exact", options = {}) {
  const text = expected.kind ? expected : equalTo(expected);
  return matches(text, Buffer.from(actual), { mode, ignoreCase: false, ...options });
}

test.each([
  ["exact", "1\n", "15\n", false],
  ["exact", "1\n", "1\nNone\n", false],
  ["lines", "a\nb\n", "a \t\r\nb\n\n \n", true],
  ["lines", "a\nb\n", "a\nb", true],
  ["lines", "", "\n", true],
  ["lines", "a\nb\n", "a\n\nb\n", false],
  ["lines", "a\n", " a\n", false],
  ["lines", "a\n", "a\u00a0\n", false],
  ["tokens", "1 2\n3\n", " 1\t2 3", true],
  ["tokens", "1 2", "12", false],
  ["tokens", "1", "1 None", false],
  ["tokens", "1.0", "1.00", false],
  ["unordered", "a\nb\na\n", "b \r\na\na", true],
  ["unordered", "a\nb\na\n", "a\nb\nb\n", false],
  ["unordered", "a\nb\n", "a\nb\nb\n", false],
  ["unordered", "ab\nab\nba\n", "ab\nba\nba\n", false],
  ["unordered", "a\nb\n", "a\n\nb\n", false],
  ["unordered", "a\n\nb\n", "a\nb\n", false],
  ["unordered", "a\n\nb\n", "\nb\na\n", true],
  ["unordered", "a\n\nb\n", "b\na\n\n", true],
  ["json", '{"a":1,"b":[true,null]}', '{ "b": [true, null],\r\n "a": 1.0 }\n', true],
  ["json", '"é"', '"\\u00e9"', true],
  ["json", "[1,2]", "[2,1]", false],
  ["json", "9007199254740993", "9007199254740992", false],
  ["json", "1e400", "2e400", false],
  ["json", "1", '"1"', false],
  ["json", "[]", "{}", false],
  ["json", '{"a":null}', "{}", false],
  ["json", "{}", '{"__proto__":1}', false],
  ["json", '{"a":2}', '{"a":1,"a":2}', false],
  ["json", "[1]", "[1,]", false],
  ["json", "1", "1 1", false],
  ["json", "usage: sum\n", "usage: sum", true],
  ["json", "", "{}", false],
])("%s: %j against %j is %s", (mode, expected, actual, verdict) => {
  expect(accepts(expected, actual, mode)).toBe(verdict);
});

test.each([
  ["0.3333333", "0.33333331", true],
  ["1000000.5", "1000001.0", true],
  ["2", "2.000000", true],
  ["0", "-0.0", true],
  ["0.0", "1e-7", true],
  ["1.000001", "1.000002", true],
  ["inf", "inf", true],
  ["0.5", "0.5001", false],
  ["2", "2.0000001", false],
  ["1.5", "nan", false],
  ["inf", "0", false],
  ["1e999", "1.0", false],
  ["0", "", false],
  ["0.0", ".", false],
  ["16.0", "0x10", false],
  ["1000000007 0.5", "1000000008 0.5", false],
  ["90071992547409931", "90071992547409932", false],
])("with a tolerance, %j against %j is %s", (expected, actual, verdict) => {
  expect(accepts(expected, actual, "tokens", { tolerance })).toBe(verdict);
});

test("a tolerance reaches the numbers in JSON, and not its integers or strings", () => {
  expect(accepts('{"x":[0.5]}', '{"x":[0.5000001]}', "json", { tolerance })).toBe(true);
  expect(accepts("[1000000007]", "[1000000008]", "json", { tolerance })).toBe(false);
  expect(accepts('"0.5"', '"0.5000001"', "json", { tolerance })).toBe(false);
});

describe.each(modes)("%s", (mode) => {
  test("ignores letter case only when asked", () => {
    const texts = ['{"Key": "ÉCOLE\\n"}\n', '{"kEY": "école\\n"}\n'];
    expect(accepts(...texts, mode)).toBe(false);
    expect(accepts(...texts, mode, { ignoreCase: true })).toBe(true);
  });

  test("tells invalid bytes apart", () => {
    const quoted = (...bytes) => Buffer.from([0x22, ...bytes, 0x22]);
    expect(accepts(quoted(0xff), quoted(0xfe), mode, { ignoreCase: true })).toBe(false);
    expect(accepts(quoted(0xff), '"\ufffd"', mode)).toBe(false);
    expect(accepts('"\\udcff"', quoted(0xff), mode)).toBe(false);
  });
});

test("the line and token modes agree with their plain definitions", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "\t", "\r", "\n"), maxLength: 6 });
  const lines = (some) => some.split("\n").map((line) => line.trimEnd());
  const definitions = {
    lines: (some) => lines(some.trimEnd()),
    tokens: (some) => some.split(/\s+/).filter(Boolean),
  };
  const property = fc.property(text, text, (a, b) => {
    for (const [mode, parts] of Object.entries(definitions)) {
      expect(accepts(a, b, mode)).toBe(String(parts(a)) === String(parts(b)));
    }
  });
  fc.assert(property, { ...seeded, numRuns: 3000 });
});

test("unordered accepts every shuffle of the lines, and none with a line swapped out", () => {
  const lines = fc.array(fc.constantFrom("a", "b", " c", ""), { minLength: 1 });
  const shuffles = lines.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  const printed = (some) => `${some.join("\n")}\n`;
  const property = fc.property(shuffles, ([all, shuffled]) => {
    expect(accepts(printed(all), printed(shuffled), "unordered")).toBe(true);
    expect(accepts(printed(all), printed(shuffled.with(0, "z")), "unordered")).toBe(false);
  });
  fc.assert(property, seeded);
});

test("decoding loses no byte, and reads what is valid as UTF-8", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 2 }).map((text) => [...Buffer.from(text)]),
    fc.array(fc.constantFrom(0x80, 0x90, 0xa0, 0xbf, 0xc0, 0xe0, 0xed, 0xf0, 0xf4, 0xff)),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.from(pieces.flat());
    const back = [...decode(bytes)].flatMap((each) => strayByteOf(each) ?? [...Buffer.from(each)]);
    expect(Buffer.from(back)).toEqual(bytes);
    if (isUtf8(bytes)) expect(decode(Buffer.from([...bytes, 0xff]))).toBe(`${bytes}\udcff`);
  });
  fc.assert(property, seeded);
});

test("any JSON value equals itself laid out anew, and not itself in a list", () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(accepts(JSON.stringify(value), JSON.stringify(value, null, 2), "json")).toBe(true);
    expect(accepts(JSON.stringify(value), JSON.stringify([value]), "json")).toBe(false);
  });
  fc.assert(property, seeded);
});

test("the JSON parser accepts what JSON.parse does", () => {
  const unit = fc.constantFrom(...'[]{},:"\\ 01-.e', '"a"', "null", "[1", '{"k":');
  const property = fc.property(fc.string({ unit, maxLength: 5 }), (text) => {
    const parsing = expect(() => JSON.parse(text));
    if (parseJson(text).type === "error") parsing.toThrow();
    else parsing.not.toThrow();
  });
  fc.assert(property, { ...seeded, numRuns: 3000 });
});

test("deep JSON does not overflow the stack", () => {
  const nested = (inner) => "[".repeat(50_000) + inner + "]".repeat(50_000);
  expect(accepts(nested("1"), nested(" 1"), "json")).toBe(true);
  expect(accepts(nested("1"), nested("2"), "json")).toBe(false);
  expect(accepts("[]", "[".repeat(8_000_000), "json")).toBe(false);
});

test("contains looks for a part, as strictly as the mode says", () => {
  const part = (text) => ({ kind: "contains", bytes: Buffer.from(text) });
  expect(accepts(part("sum: 3"), "the sum: 3!")).toBe(true);
  expect(accepts(part("sum: 3"), "Sum: 3")).toBe(false);
  expect(accepts(part("sum: 3"), "Sum: 3", "exact", { ignoreCase: true })).toBe(true);
  expect(accepts(part("a\nb\n"), "a \r\nb", "lines")).toBe(true);
  expect(accepts(part("3\n"), "35\n", "lines")).toBe(false);
  expect(accepts(part("a b"), "x a\n\tb", "tokens")).toBe(true);
});

test.each([
  ["\\d+", "sum 12 ok", true],
  ["^\\d+$", "12\n", true],
  ["^\\d+\\n$", "12\n", true],
  ["^\\p{L}.$", "é😀", true],
  ["a\\-b", "a-b", true],
  ["^\\d+$", "12\n\n", false],
  ["^\\d+$", "x\n12\n", false],
])("the pattern /%s/ on %j is %s", (pattern, actual, verdict) => {
  expect(accepts({ kind: "regex", pattern }, actual)).toBe(verdict);
});

test("a pattern ignores line ends where the mode does", () => {
  const pattern = { kind: "regex", pattern: "^a\\nb$" };
  expect(accepts(pattern, "a\r\nb \n\n", "lines")).toBe(true);
  expect(accepts(pattern, "a\r\nb\n")).toBe(false);
});

test("anyOf takes any one of its options", () => {
  const options = { kind: "anyOf", options: [equalTo("yes\n"), { kind: "regex", pattern: "^y$" }] };
  expect(["yes\n", "y\n", "no\n"].map((text) => accepts(options, text))).toEqual([
    true,
    true,
    false,
  ]);
});
