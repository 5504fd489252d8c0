import { staysInside } from "../model/files.ts";

// What file systems take, with room for the folder that a program runs in.
const longestName = 255;
const longestPath = 1024;
const mostParts = 64;

/** An entry's name as a path that stays inside its folder, or the reason why it cannot be one. */
export function entryPathOf(name: string): { path: string } | { problem: string } {
  const parts = name.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  const path = parts.join("/");
  if (name.includes("\0") || path === "") return { problem: "its name is not valid" };
  if (/^([/\\]|[a-z]:[/\\])/i.test(name) || !staysInside(path)) {
    return { problem: "its path leads outside the submission" };
  }
  const isTooLong =
    parts.length > mostParts ||
    Buffer.byteLength(path) > longestPath ||
    parts.some((part) => Buffer.byteLength(part) > longestName);
  return isTooLong ? { problem: "its path is too long" } : { path };
}

/** A name that a student chose, short and safe to print. */
export function showName(name: string): string {
  const short = name.length > 120 ? `${name.slice(0, 60)}…${name.slice(-40)}` : name;
  return short.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, (character) => {
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}
