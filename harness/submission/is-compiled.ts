import type { Entry } from "../model/files.ts";

const signatures = [
  /^7f454c46/, // ELF
  /^(feedfac[ef]|c[ef]faedfe)/, // Mach-O
  /^cafebab[ef]/, // a Java class, or Mach-O for several processors
  /^213c(61726368|7468696e)3e0a/, // a static library
  /^(4243c0de|dec0170b)/, // LLVM bitcode
];

/** Whether this is a compiler's output. A build that picked it up would not test the source. */
export function isCompiled(path: string, entry: Entry): boolean {
  if (entry.kind !== "file") return false;
  const { bytes } = entry;
  const start = bytes.toString("hex", 0, 8);
  if (signatures.some((signature) => signature.test(start))) return true;
  // GCC prefers a precompiled header to the header beside it, and takes a folder of them too.
  if (/\.gch(\/|$)/.test(path)) return start.startsWith("67706368");
  // A Windows object file starts with nothing but its processor's number.
  if (/\.(o|obj)$/i.test(path) && /^(4c01|6486|64aa)/.test(start)) return true;
  return isWindowsProgram(bytes);
}

// Text can start with "MZ" too.
function isWindowsProgram(bytes: Buffer): boolean {
  if (bytes.length < 64 || bytes.toString("latin1", 0, 2) !== "MZ") return false;
  const header = bytes.readUInt32LE(60);
  return bytes.toString("latin1", header, header + 4) === "PE\0\0";
}
