import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parentsOf } from "../model/files.ts";

/** Whether `path` is `folder` itself, or lies below it. Both are absolute. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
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

/** Follows links. What is absent or out of reach gives nothing. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Whether any user may enter every folder on the way, and enter or run the end. */
export function isOpenToAnyone(path: string): boolean {
  return [...parentsOf(path), path].every((part) => (statOf(part || "/")?.mode ?? 0) & 0o001);
}
