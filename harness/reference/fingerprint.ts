import { readdirSync, readFileSync, statSync } from "node:fs";
import { digestOf } from "../support/digest.ts";

/** Changes whenever reading `path` would give something else. */
export function fingerprintOf(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return `folder ${digestOf(readdirSync(path).sort())}`;
    // Reading a device or a pipe might never end.
    return stats.isFile() ? `file ${digestOf(readFileSync(path))}` : "special";
  } catch {
    return "absent";
  }
}

export function isOfFile(fingerprint: string): boolean {
  return fingerprint.startsWith("file ");
}
