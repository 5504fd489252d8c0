import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { UsageError } from "../model/errors.ts";
import { isExecutable } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { archiveKindOf } from "./archive-kind.ts";
import { readFailure } from "./failures.ts";
import { Intake } from "./intake.ts";
import { readFolder } from "./read-folder.ts";
import { tidySubmission } from "./tidy.ts";
import { unpackArchive } from "./unpack-archive.ts";

export interface ReadOptions {
  /** The names and globs that the assignment looks for. They guide the unwrapping. */
  expected: readonly string[];
  /** Absolute paths to leave out of a folder. */
  skip?: readonly string[];
}

/** Reads a folder, a single file, a zip or a tar into memory. Nothing is written anywhere. */
export async function readSubmission(path: string, options: ReadOptions): Promise<Submission> {
  const { expected, skip } = options;
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return tidySubmission(readFolder(path, { skip }), expected);
    if (!stats.isFile())
      throw new UsageError("this is no file or folder", { place: { file: path } });
    new Intake(path).checkRoom(stats.size);
    const executable = isExecutable(stats.mode);
    return await submissionFromFile(path, readFileSync(path), { expected, executable });
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** One file that is already in memory, such as an upload: an archive is opened, another is kept. */
export async function submissionFromFile(
  path: string,
  bytes: Buffer,
  { expected, executable = false }: { expected: readonly string[]; executable?: boolean },
): Promise<Submission> {
  const name = basename(path);
  if (archiveKindOf(name, bytes) && !isWantedWhole(name, expected)) {
    return tidySubmission(await unpackArchive(path, bytes), expected);
  }
  return { files: new Map([[name, { kind: "file", bytes, executable }]]), notices: [] };
}

// A document or a jar is a zip inside. A glob such as "*" is no request for an archive, though.
export function isWantedWhole(name: string, expected: readonly string[]): boolean {
  if (/\.(docx|xlsx|pptx|od[tsp])$/i.test(name)) return true;
  if (/\.[jw]ar$/i.test(name)) return expected.some((pattern) => /\b[jw]ar\b/i.test(pattern));
  return expected.includes(name);
}
