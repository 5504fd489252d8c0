import { type Stats, statSync } from "node:fs";
import { parentsOf } from "../model/files.ts";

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
