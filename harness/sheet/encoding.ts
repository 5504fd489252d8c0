import { isUtf8 } from "node:buffer";

export interface Encoding {
  name: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** The byte order mark, which may be empty. */
  mark: Buffer;
}

// Where Windows-1252 differs from Latin-1: the bytes from 0x80. Some versions of Node decode it as Latin-1.
const windowsCharacters = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Decodes without loss: `encode` gives the same bytes back. */
export function decode(bytes: Buffer): { text: string; encoding: Encoding } {
  const markLength = (/^(efbbbf|fffe|feff)/.exec(bytes.toString("hex", 0, 3))?.[0].length ?? 0) / 2;
  const mark = bytes.subarray(0, markLength);
  const body = bytes.subarray(markLength);
  const name = encodingOf(mark, body);
  return { text: textOf(body, name), encoding: { name, mark } };
}

/** A character that Windows-1252 lacks becomes "?". */
export function encode(text: string, { name, mark }: Encoding): Buffer {
  if (name === "utf-8") return Buffer.concat([mark, Buffer.from(text)]);
  if (name === "windows-1252") {
    const narrow = text.replace(/[\u0100-\u{10ffff}]/gu, (character) => {
      const index = windowsCharacters.indexOf(character);
      return index === -1 ? "?" : String.fromCharCode(0x80 + index);
    });
    return Buffer.concat([mark, Buffer.from(narrow, "latin1")]);
  }
  const wide = Buffer.from(text, "utf16le");
  return Buffer.concat([mark, name === "utf-16be" ? wide.swap16() : wide]);
}

function encodingOf(mark: Buffer, body: Buffer): Encoding["name"] {
  if (body.length % 2 === 0) {
    if (mark.length === 2) return mark[0] === 0xff ? "utf-16le" : "utf-16be";
    // Without a mark, the zero half of a separator or a Latin letter gives UTF-16 away.
    const zero = body.indexOf(0);
    if (zero !== -1) return zero % 2 === 1 ? "utf-16le" : "utf-16be";
  }
  return isUtf8(body) ? "utf-8" : "windows-1252";
}

function textOf(body: Buffer, name: Encoding["name"]): string {
  if (name === "utf-8") return body.toString();
  if (name === "utf-16le") return body.toString("utf16le");
  if (name === "utf-16be") return Buffer.from(body).swap16().toString("utf16le");
  return body
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (byte) => windowsCharacters.charAt(byte.charCodeAt(0) - 0x80));
}
