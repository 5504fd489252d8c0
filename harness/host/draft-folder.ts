import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, isSystemError, messageOf, UsageError } from "../model/errors.ts";
import type { FileTree } from "../model/files.ts";
import { realPathOf } from "./paths.ts";
import { writeTree } from "./write-tree.ts";

/**
 * Writes `files` into a draft beside `out`, for `finish` to rename into place, so that the folder
 * appears whole or not at all. Whatever is left at `draft` or `aside` is then removed.
 */
export async function withDraftFolder<T>(
  out: string,
  files: FileTree,
  finish: (paths: { draft: string; target: string; aside: string }) => Promise<T>,
): Promise<T> {
  const target = realPathOf(out);
  let workshop: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    workshop = mkdtempSync(join(dirname(target), ".casegrade-"));
    const draft = join(workshop, "new");
    writeTree(draft, files);
    return await finish({ draft, target, aside: join(workshop, "old") });
  } catch (error) {
    throw blamePlace(out, error);
  } finally {
    if (workshop) rmSync(workshop, { recursive: true, force: true });
  }
}

/** A place that cannot be written to is the user's mistake. A full disk is not. */
export function blamePlace(out: string, error: unknown): unknown {
  const isOfPlace = isSystemError(error) && codeOf(error) !== "ENOSPC";
  return isOfPlace ? new UsageError(`cannot write ${out}: ${messageOf(error)}`) : error;
}
