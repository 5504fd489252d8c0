import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { FileTree } from "../model/files.ts";
import { codeOf, isSystemError, messageOf, UsageError } from "../support/errors.ts";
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
  let temporary: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    temporary = mkdtempSync(join(dirname(target), ".casegrade-"));
    const draft = join(temporary, "new");
    writeTree(draft, files);
    return await finish({ draft, target, aside: join(temporary, "old") });
  } catch (error) {
    throw blamePlace(out, error);
  } finally {
    if (temporary) rmSync(temporary, { recursive: true, force: true });
  }
}

/** A place that cannot be written to is the user's mistake. A full disk is not. */
export function blamePlace(out: string, error: unknown): unknown {
  const isOfPlace = isSystemError(error) && codeOf(error) !== "ENOSPC";
  return isOfPlace ? new UsageError(`cannot write ${out}: ${messageOf(error)}`) : error;
}
