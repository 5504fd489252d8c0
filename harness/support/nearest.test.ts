import fc from "fast-check";
import { expect, test } from "vitest";
import { knownNamesHint, nearest } from "./nearest.ts";

const keys = ["stdin", "stdout", "expect", "buildLimits", "limits", "run"];

test.each([
  ["stdot", "stdout"],
  ["expected", "expect"],
  ["build_limits", "buildLimits"],
  ["limit", "limits"],
  ["RUN", "run"],
  ["colour", undefined],
  ["x", undefined],
  ["", undefined],
])("%j is taken for %j", (typed, meant) => {
  expect(nearest(typed, keys)).toBe(meant);
});

test("a name with any one letter added is recognised", () => {
  const letter = fc.constantFrom(..."aeqz");
  const property = fc.property(fc.constantFrom(...keys), fc.nat(11), letter, (key, at, added) => {
    expect(nearest(key.slice(0, at) + added + key.slice(at), keys)).toBe(key);
  });
  fc.assert(property, { seed: 7 });
});

test("the hint names the guess, and all that is known", () => {
  expect(knownNamesHint("lsts", ["lists", "maps"], "generators")).toBe(
    'Did you mean "lists"? The generators are: lists, maps.',
  );
  expect(knownNamesHint("x", [], "generators")).toBe("There are no generators.");
});
