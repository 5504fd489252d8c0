import fc from "fast-check";
import { expect, test } from "vitest";
import { inputOf, moduleAt, referenceWith } from "../../../testing/references.ts";
import { raises } from "../define-reference.ts";
import { playCall } from "./play-call.ts";
import { checkGenerated } from "./shapes.ts";
import { fromValue, toValue } from "./values.ts";

class Counter {
  constructor(total) {
    if (total < 0) throw raises("ArgumentError");
    this.total = total;
  }
  static zero() {
    return 0;
  }
  add(amount) {
    this.total += amount;
  }
}

const exports = { Counter, same: async (value) => value, date: () => new Date(0) };
const play = async (...call) => (await playCall(exports, checkGenerated({ call }).call)).result;
const returns = (value) => ({ kind: "returns", value });
const integer = (digits) => ({ type: "integer", digits });

test("steps share their objects, and the last one gives the result", async () => {
  const made = [
    { new: "Counter", args: [1], as: "a" },
    { new: "Counter", args: [10] },
    { method: "add", args: [2], on: "a" },
  ];
  expect(await play(made[0])).toEqual(returns({ type: "null" }));
  expect(await play(...made)).toEqual(returns({ type: "null" }));
  expect(await play(...made, { method: "total" })).toEqual(returns(integer("10")));
  expect(await play(...made, { method: "total", on: "a" })).toEqual(returns(integer("3")));
  expect(await play({ function: "Counter.zero" })).toEqual(returns(integer("0")));
  const refused = await play({ new: "Counter", args: [-1] }, { method: "total" });
  expect(refused).toEqual({ kind: "raises", error: "ArgumentError", step: 0 });
});

test.each([
  [2n ** 70n, integer("1180591620717411303424")],
  [1e21, integer("1000000000000000000000")],
  [0.5, { type: "float", digits: "0.5" }],
  [Number.NaN, { type: "float", digits: "NaN" }],
  [new Map([[1, 2]]), { type: "map", entries: [[integer("1"), integer("2")]] }],
])("%s keeps its type", async (value, expected) => {
  expect(await play({ function: "same", args: [value] })).toEqual(returns(expected));
});

test("a value survives the way to the reference and back", () => {
  const survives = (json) => {
    expect(toValue(fromValue(toValue(json)))).toEqual(toValue(json));
  };
  fc.assert(fc.property(fc.jsonValue(), survives), { seed: 1 });
});

test.each([
  [[{ function: "toString" }], 'has no "toString" under "exports"'],
  [[{ method: "add" }], "before any object was made"],
  [[{ new: "Counter" }, { method: "add", on: "b" }], 'the unknown object "b"'],
  [[{ new: "Counter" }, { method: "ad" }], 'has no method "ad"'],
  [[{ function: "date" }], "which a call can neither take nor return"],
])("%j is no answer", async (steps, message) => {
  await expect(play(...steps)).rejects.toThrow(message);
});

test("calls pass from a generator to the exports and a checker", async () => {
  const path = referenceWith(`export default defineReference({
    exports: { half(n) { if (n === 1) throw raises(); return n.missing.half; } },
    generators: { calls: fc.constantFrom(1, 2).map((n) => ({ call: { function: "half", args: [n] } })) },
    checkers: { show: ({ input, expected, actual }) =>
      ({ pass: true, message: JSON.stringify([input.call, expected.raises, actual.returns]) }) },
  });`);
  const reference = moduleAt(path);
  const [one, two] = ["1", "2"].map((digits) =>
    inputOf("", { call: [{ kind: "function", name: "half", args: [integer(digits)] }] }),
  );
  const samples = await reference.generate("calls", 1, 20);
  expect(samples.map(({ input }) => input)).toEqual(expect.arrayContaining([one, two]));
  const expected = await reference.answer(one);
  expect(expected).toEqual({ exit: 0, result: { kind: "raises" } });
  await expect(reference.answer(two)).rejects.toThrow("ref.ts:3: the reference threw TypeError");
  const actual = { exit: 0, result: returns(integer("7")) };
  const { message } = await reference.check("show", { input: one, expected, actual });
  expect(JSON.parse(message)).toEqual([[{ function: "half", args: [1] }], true, 7]);
});
