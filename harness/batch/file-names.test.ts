import fc from "fast-check";
import { expect, test } from "vitest";
import { staysInside } from "../model/files.ts";
import { fileNamesFor } from "./file-names.ts";

test("every id gets one plain file name of its own, on any disk", () => {
  const unit = fc.constantFrom(
    "a",
    "A",
    ".",
    "/",
    "\\",
    "\0",
    "%2F",
    "é",
    "e\u0301",
    "x".repeat(150),
  );
  fc.assert(
    fc.property(fc.uniqueArray(fc.string({ unit, maxLength: 3 })), (ids) => {
      const names = [...fileNamesFor(ids).values()];
      expect(new Set(names.map((name) => name.normalize().toLowerCase())).size).toBe(ids.length);
      for (const name of names) {
        expect(staysInside(name) && !/[/\\]|^\./.test(name)).toBe(true);
        expect(Buffer.byteLength(`${name}.html`)).toBeLessThan(256);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
