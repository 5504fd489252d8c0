import { isUtf8 } from "node:buffer";

const strayByteBase = 0xdc00;

/**
 * Bytes as a string, with nothing lost: a byte that is not valid UTF-8 becomes a lone surrogate of
 * its own. The usual U+FFFD would make all invalid bytes equal.
 */
export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const units = Buffer.allocUnsafe(bytes.length * 2);
  let end = 0;
  const put = (unit: number): void => {
    units[end++] = unit & 0xff;
    units[end++] = unit >> 8;
  };
  for (let at = 0; at < bytes.length; ) {
    const code = codePointAt(bytes, at);
    if (code > 0xffff) {
      put(0xd7c0 + (code >> 10));
      put(0xdc00 + (code & 0x3ff));
    } else put(code < 0 ? strayByteBase + (bytes[at] ?? 0) : code);
    at += encodedLength(code);
  }
  return units.toString("utf16le", 0, end);
}

/** The invalid byte that this character of a decoded text stands for, if it does. */
export function strayByteOf(character: string): number | undefined {
  const byte = character.charCodeAt(0) - strayByteBase;
  return byte >= 0x80 && byte <= 0xff ? byte : undefined;
}

/** -1 where no valid sequence starts. */
function codePointAt(bytes: Buffer, at: number): number {
  const lead = bytes[at] ?? 0;
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return -1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let code = lead & (0x7f >> length);
  for (let next = at + 1; next < at + length; next++) {
    const byte = bytes[next] ?? 0;
    if ((byte & 0xc0) !== 0x80) return -1;
    code = (code << 6) | (byte & 0x3f);
  }
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return encodedLength(code) !== length || isSurrogate || code > 0x10ffff ? -1 : code;
}

function encodedLength(code: number): number {
  if (code < 0x80) return 1;
  return code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}
