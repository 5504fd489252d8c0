import { isUtf8 } from "node:buffer";

/** A source file as text with "\n" line ends. What is not Unicode is taken for Windows-1252. */
export async function sourceText(bytes: Buffer): Promise<string> {
  const encoding = wideEncodingOf(bytes) ?? (isUtf8(bytes) ? undefined : "windows-1252");
  const text = encoding
    ? (await import("iconv-lite")).default.decode(bytes, encoding)
    : bytes.toString();
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** A stray zero in a comment does not make a program binary. */
export function isBinary(text: string): boolean {
  return text.split("\0", 10).length === 10;
}

/** UTF-16 is known by its byte order mark, or by the zeros in its first two characters. */
function wideEncodingOf([first, second, third, fourth]: Buffer): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  if (first && third && second === 0 && fourth === 0) return "utf-16le";
  return second && fourth && first === 0 && third === 0 ? "utf-16be" : undefined;
}
