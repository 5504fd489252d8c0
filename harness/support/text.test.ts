import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanText } from "./clean-text.ts";
import { harmless, harmlessLine } from "./harmless.ts";
import { count, escapeInvalidBytes, excerpt, listOf, shellQuote } from "./text.ts";

const seeded = { seed: 7, numRuns: 300 };

test("a text reads the same however an editor saved it", () => {
  const property = fc.property(fc.array(fc.string({ unit: "grapheme" })), (lines) => {
    const windows = `\ufeff${lines.join("\r\n")}`;
    const utf16 = () => Buffer.from(windows, "utf16le");
    for (const saved of [Buffer.from(windows), utf16(), utf16().swap16()]) {
      expect(cleanText(saved).toString()).toBe(lines.join("\n"));
    }
  });
  fc.assert(property, seeded);
});

test("binary data is left alone, and Latin-1 keeps its letters", () => {
  const png = Buffer.from("89504e470d0a1a0a", "hex");
  expect(cleanText(png)).toEqual(png);
  expect(cleanText(Buffer.from("é\r\n", "latin1"))).toEqual(Buffer.from("é\n", "latin1"));
});

test("only invalid bytes are escaped", () => {
  const bytes = Buffer.concat([
    Buffer.from("é😀"),
    Buffer.from([0xff, 0xe2, 0x82]),
    Buffer.from("a"),
  ]);
  expect(escapeInvalidBytes(bytes)).toBe("é😀\\xFF\\xE2\\x82a");
});

test("an excerpt splits no character, and counts what it leaves out", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aé日😀"), maxLength: 60, size: "max" });
  const property = fc.property(text, fc.integer({ min: 10, max: 100 }), (whole, limit) => {
    const [head, left = 0, tail = ""] = excerpt(Buffer.from(whole), limit).split(
      /\n… (\d+) bytes? left out …\n/,
    );
    expect(whole.startsWith(head) && whole.endsWith(tail)).toBe(true);
    expect(Buffer.byteLength(head + tail)).toBeLessThanOrEqual(limit);
    expect(Buffer.byteLength(head + tail) + Number(left)).toBe(Buffer.byteLength(whole));
  });
  fc.assert(property, seeded);
});

test("a real shell reads a quoted word back as it was", () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."a'\"\\$ \n*~#=é") }), seeded);
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(shellQuote).join(" ")}`]);
  expect(printed.toString().split("\0").slice(0, -1)).toEqual(words);
});

test("counts and lists read as English", () => {
  expect([0, 1, 1234567].map((amount) => count(amount, "case"))).toEqual([
    "0 cases",
    "1 case",
    "1,234,567 cases",
  ]);
  expect([[], ["a"], ["a", "b", "c"]].map((items) => listOf(items))).toEqual([
    "",
    "a",
    "a, b and c",
  ]);
});

test("harmless text keeps layout and emoji, and spells out the rest", () => {
  expect(harmless("a\tb\n👩‍💻\x1b\r\u202e\ud800")).toBe("a\tb\n👩‍💻\\x1B\\r\\u202E\\uD800");
  expect(harmlessLine("a\tb\n")).toBe("a\\tb\\n");
});
