import { readdirSync, renameSync, statSync } from "node:fs";
import { blamePlace, withDraftFolder } from "../host/draft-folder.ts";
import { realPathOf } from "../host/paths.ts";
import type { FileTree } from "../model/files.ts";
import { UsageError } from "../support/errors.ts";

/** Makes the folder whole or not at all. `finish` works in it before it takes its place. */
export function writeNewFolder<T>(
  out: string,
  files: FileTree,
  finish: (draft: string) => Promise<T>,
): Promise<T> {
  return withDraftFolder(out, files, async ({ draft, target }) => {
    const result = await finish(draft);
    // This takes the place of an empty folder, and of nothing else.
    renameSync(draft, target);
    return result;
  });
}

export function requireNewFolder(out: string): void {
  try {
    const stats = statSync(realPathOf(out), { throwIfNoEntry: false });
    if (!stats || (stats.isDirectory() && readdirSync(realPathOf(out)).length === 0)) return;
  } catch (error) {
    throw blamePlace(out, error);
  }
  throw new UsageError(`${out} already exists`, { hint: "Give --out a new or empty folder." });
}
