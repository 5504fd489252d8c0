import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, messageOf, UsageError } from "../model/errors.ts";
import type { FileTree } from "../model/files.ts";
import { realPathOf } from "../sandbox/paths.ts";
import { writeTree } from "../sandbox/portable/write-tree.ts";

/** Makes the folder whole or not at all. `finish` works in it before it takes its place. */
export async function writeNewFolder<T>(
  out: string,
  files: FileTree,
  finish: (draft: string) => Promise<T>,
): Promise<T> {
  const folder = realPathOf(out);
  let workshop: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    workshop = mkdtempSync(join(dirname(folder), ".casegrade-"));
    const draft = join(workshop, "new");
    writeTree(draft, files, () => {});
    const result = await finish(draft);
    // This takes the place of an empty folder, and of nothing else.
    renameSync(draft, folder);
    return result;
  } catch (error) {
    throw blamePlace(out, error);
  } finally {
    if (workshop) rmSync(workshop, { recursive: true, force: true });
  }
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

function blamePlace(out: string, error: unknown): unknown {
  const isOfPlace = error instanceof Error && "syscall" in error && codeOf(error) !== "ENOSPC";
  return isOfPlace ? new UsageError(`cannot write ${out}: ${messageOf(error)}`) : error;
}
