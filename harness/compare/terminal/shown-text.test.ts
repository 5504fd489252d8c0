import fc from "fast-check";
import { expect, test } from "vitest";
import { shownText } from "./shown-text.ts";

const shown = (text: string): string => shownText(Buffer.from(text)).toString();

test.each([
  ["colours", "\x1b[1;31mred\x1b[0m\n", "red\n"],
  ["the prompt of Node's readline", "\x1b[1G\x1b[0JName: \x1b[7G", "Name: "],
  ["a prompt that is drawn again", "Nam\x1b[1G\x1b[0JName: ", "Name: "],
  ["the modes of GNU readline", "\x1b[?2004l\r4\n\x1b[?2004h> ", "4\n> "],
  ["a Windows line end", "a\r\nb\r\n", "a\nb\n"],
  ["a progress line", "10%\r100%\n", "100%\n"],
  ["a shorter text over a longer one", "héllo\rjä\n", "jällo\n"],
  ["an erased line", "working\r\x1b[Kdone\nx\x1b[2K\n", "done\n\n"],
  ["a backspace and a bell", "ab\bc\x07\n", "ac\n"],
  ["a move to the right", "a\x1b[2Cb\n", "a  b\n"],
  ["a cleared screen", "a\n\x1b[H\x1b[2Jb\n", "a\nb\n"],
  ["a window's title, and a character set", "\x1b]0;title\x07\x1b(Bx\n", "x\n"],
])("%s", (_, printed, expected) => {
  expect(shown(printed)).toBe(expected);
});

test("bytes that steer nothing stay as they are, in any colour", () => {
  const plain = fc.uint8Array().map((all) => all.filter((byte) => ![7, 8, 13, 27].includes(byte)));
  fc.assert(
    fc.property(plain, (bytes) => {
      const coloured = Buffer.concat([Buffer.from("\x1b[32m"), bytes, Buffer.from("\x1b[0m")]);
      expect(shownText(coloured)).toEqual(Buffer.from(bytes));
    }),
    { seed: 1 },
  );
});

test("no moves lose a line, or make one much longer than its text", () => {
  const piece = fc.constantFrom(
    "a",
    "é",
    "\n",
    "\r",
    "\b",
    "\x1b[999999999C",
    "\x1b[99999G",
    "\x1b[K",
  );
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      const lines = shown(pieces.join("")).split("\n");
      expect(lines).toHaveLength(pieces.filter((each) => each === "\n").length + 1);
      for (const line of lines) expect(line.length).toBeLessThanOrEqual(80 + pieces.length);
    }),
    { seed: 1 },
  );
});
