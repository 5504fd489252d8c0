import iconv from "iconv-lite";

/**
 * A file as its author meant it: UTF-8 with "\n" line ends and no byte order mark, however an
 * editor saved it. What is not text comes back untouched.
 */
export function cleanText(bytes: Buffer): Buffer {
  const isWide = /^(fffe|feff)/.test(bytes.toString("hex", 0, 2)) && bytes.length % 2 === 0;
  const markLength = bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0;
  const decoded = isWide ? Buffer.from(iconv.decode(bytes, "utf-16")) : bytes.subarray(markLength);
  if (decoded.some(isBinaryByte)) return bytes;
  if (!decoded.includes("\r\n")) return decoded;
  // latin1 maps each byte to itself, so text in any 8-bit encoding survives.
  return Buffer.from(decoded.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

// Text uses the control characters from BEL to CR, and ESC.
function isBinaryByte(byte: number): boolean {
  return byte < 0x07 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b);
}
