import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Whether `path` is `folder` itself, or lies below it. Both are absolute. */
export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The absolute path with its links followed, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const absolute = resolve(path);
    return join(realPathOf(dirname(absolute)), basename(absolute));
  }
}

/** Takes a path, or a file URL as an object or as text. */
export function pathOf(location: string | URL): string {
  const isPath = typeof location === "string" && !location.startsWith("file://");
  return isPath ? location : fileURLToPath(String(location));
}

/** casegrade's folder under an XDG variable, or where that names none, under `fallback` at home. */
export function userFolder(variable: string, fallback: string): string {
  const configured = process.env[variable];
  const base = configured && isAbsolute(configured) ? configured : join(homedir(), fallback);
  return join(base, "casegrade");
}

/** Follows links. What is absent or out of reach gives nothing. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Sorted. What is no folder, or cannot be read, has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
