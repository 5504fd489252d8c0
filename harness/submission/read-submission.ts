import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type FileEntry, fileEntry, isExecutable } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { UsageError } from "../support/errors.ts";
import { openArchives } from "./archives/open-archives.ts";
import { showName } from "./entry-path.ts";
import { readFailure } from "./failures.ts";
import { Intake } from "./intake.ts";
import { expectedOf } from "./names.ts";
import { readFolder } from "./read-folder.ts";

export interface ReadOptions {
  /** The names and globs that the assignment looks for. They guide the unwrapping. */
  expected: readonly string[];
  /** Absolute paths to leave out of a folder. */
  skip?: readonly string[];
}

/** Reads a folder, a single file, a zip or a tar into memory. Nothing is written anywhere. */
export async function readSubmission(path: string, options: ReadOptions): Promise<Submission> {
  try {
    const opening = { label: path, expected: expectedOf(options.expected) };
    return await openArchives(readAsItIs(path, options.skip), opening);
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** Files that are already in memory, read as a folder of them would be. */
export async function readUpload(
  files: ReadonlyMap<string, FileEntry>,
  expected: readonly string[],
): Promise<Submission> {
  const [first = "", second] = files.keys();
  const label = second === undefined ? showName(first) : "upload";
  const intake = new Intake(label);
  for (const [name, { bytes, executable }] of files) {
    const path = intake.admit(name, "file");
    if (path !== undefined) intake.add(path, bytes, executable);
  }
  return openArchives(intake.finish(), { label, expected: expectedOf(expected) });
}

function readAsItIs(path: string, skip: ReadOptions["skip"]): Submission {
  const stats = statSync(path);
  if (stats.isDirectory()) return readFolder(path, skip);
  if (!stats.isFile()) throw new UsageError("this is no file or folder", { place: { file: path } });
  new Intake(path).checkRoom(stats.size);
  const entry = fileEntry(readFileSync(path), isExecutable(stats.mode));
  return { files: new Map([[basename(path), entry]]), notices: [] };
}
