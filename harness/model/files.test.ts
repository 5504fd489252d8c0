import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesAt, overlay, parentsOf, staysInside, treeOf } from "./files.ts";

const seeded = { seed: 7, numRuns: 500 };

test("an overlay keeps all of the top, and all of the base that does not clash with it", () => {
  const clash = (a, b) => a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  const path = fc.array(fc.constantFrom("a", "ab"), { minLength: 1, maxLength: 3 });
  const paths = fc.array(
    path.map((parts) => parts.join("/")),
    { maxLength: 4 },
  );
  const filled = (some, content) => Object.fromEntries(some.map((each) => [each, content]));
  const property = fc.property(paths, paths, (base, top) => {
    const kept = base.filter((each) => !top.some((other) => clash(each, other)));
    expect(overlay(treeOf(filled(base, "base")), treeOf(filled(top, "top")))).toEqual(
      treeOf({ ...filled(kept, "base"), ...filled(top, "top") }),
    );
  });
  fc.assert(property, seeded);
});

test("a folder on top keeps the files in it, and a link does not", () => {
  const under = (entry) => bytesAt(overlay(treeOf({ "a/b": "x" }), new Map([["a", entry]])), "a/b");
  expect(under({ kind: "folder" })).toEqual(Buffer.from("x"));
  expect(under({ kind: "link", target: "c" })).toBeUndefined();
});

test("parents come outermost first", () => {
  expect([parentsOf("a/b/c"), parentsOf("a")]).toEqual([["a", "a/b"], []]);
});

test("a path stays inside exactly when it names its own place under a folder", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(..."a./") }), (path) => {
    expect(staysInside(path)).toBe(posix.resolve("/work", path) === `/work/${path}`);
  });
  fc.assert(property, seeded);
  expect(staysInside("a\0b")).toBe(false);
});
