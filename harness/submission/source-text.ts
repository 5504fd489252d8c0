import { isUtf8 } from "node:buffer";
import { withoutMark } from "../support/clean-text.ts";

/**
 * A source file as text with "\n" line ends. What is not Unicode is taken for Windows-1252. Unlike
 * `cleanText`, it does not give up at a control character, with which a student could hide a file.
 */
export async function sourceText(bytes: Buffer): Promise<string> {
  const narrow = withoutMark(Buffer.concat([missingMark(bytes), bytes]));
  // Node 20's own decoder takes Windows-1252 for Latin-1.
  const text = isUtf8(narrow)
    ? narrow.toString()
    : (await import("iconv-lite")).default.decode(narrow, "windows-1252");
  return text.replace(/\r\n?/g, "\n");
}

/** A stray zero in a comment does not make a program binary. */
export function isBinary(text: string): boolean {
  return text.split("\0", 10).length === 10;
}

/** UTF-16 without a byte order mark is known by the zeros in its first two characters. */
function missingMark([first, second, third, fourth]: Buffer): Buffer {
  if (first && third && second === 0 && fourth === 0) return Buffer.of(0xff, 0xfe);
  return second && fourth && first === 0 && third === 0 ? Buffer.of(0xfe, 0xff) : Buffer.of();
}
