import fc from "fast-check";
import { expect, test } from "vitest";
import { isInGroup, isNamed, isSelected, shortNames } from "./names.ts";

const name = "tests/stack_test.py::Stack::test_pop[1.5]";

test.each([
  ["test_pop", true],
  ["test_pop[1.5]", true],
  ["Stack.test_pop", true],
  [name, true],
  ["pop", false],
  ["test_po", false],
  ["5]", false],
  ["Stack", false],
])("the written name %s: %s", (written, expected) => {
  expect(isNamed(name, written)).toBe(expected);
});

test.each([
  ["*pop*", true],
  ["test_p?p", true],
  ["Stack", true],
  ["Stack::test_*", true],
  ["stack_test.py", true],
  ["*[1.5]", true],
  ["*stack*", false],
  ["test_push*", false],
])("the glob %s: %s", (glob, expected) => {
  expect(isSelected(name, [glob])).toBe(expected);
});

test("a group ends at a separator", () => {
  expect(["TestA/b", "TestAB/b"].map((each) => isInGroup(each, "TestA"))).toEqual([true, false]);
});

test("short names lose only what all share, and stay distinct", () => {
  expect(shortNames(["a.py::A::x", "a.py::B::x"])).toEqual(["A::x", "B::x"]);
  expect(shortNames(["org.a.ATest.x[1.5]", "org.a.ATest.x[1.6]"])).toEqual(["x[1.5]", "x[1.6]"]);
  expect(shortNames(["TestA/1.5", "TestA/1.6"])).toEqual(["TestA/1.5", "TestA/1.6"]);
  expect(shortNames(["a.py::x", "a.pyx::x"])).toEqual(["a.py::x", "a.pyx::x"]);
  const piece = fc.constantFrom("a", "b", "::", ".", "/", "[", " ");
  const names = fc.uniqueArray(fc.string({ unit: piece, minLength: 1 }), { minLength: 1 });
  const property = fc.property(names, (all) => {
    const short = shortNames(all);
    expect(new Set(short).size).toBe(all.length);
    expect(short.every((each, at) => each !== "" && all[at].endsWith(each))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
