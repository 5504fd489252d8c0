const wideEncodings: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/**
 * A file as its author meant it: UTF-8 with "\n" line ends and no byte order mark, however an
 * editor saved it. What is not text comes back untouched.
 */
export function cleanText(bytes: Buffer): Buffer {
  const decoded = withoutMark(bytes);
  if (decoded.some(isBinaryByte)) return bytes;
  if (!decoded.includes("\r\n")) return decoded;
  // latin1 maps each byte to itself, so text in any 8-bit encoding survives.
  return Buffer.from(decoded.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

/** A text that begins with a byte order mark comes back in UTF-8, and any other as it is. */
export function withoutMark(bytes: Buffer): Buffer {
  const wide = bytes.length % 2 === 0 && wideEncodings[bytes.toString("hex", 0, 2)];
  if (wide) return Buffer.from(new TextDecoder(wide).decode(bytes));
  return bytes.subarray(bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0);
}

// Text uses the control characters from BEL to CR, and ESC.
function isBinaryByte(byte: number): boolean {
  return byte < 0x07 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b);
}
