import { GB } from "../../../model/limits.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import { UsageError } from "../../../support/errors.ts";
import { count } from "../../../support/text.ts";
import type { EntryType, Intake } from "../../intake.ts";

/** A file or folder of a download, on disk or in an archive. Nothing is read until it is asked for. */
export interface Item {
  name: string;
  /** From the top of the download. */
  path: string;
  type: EntryType;
  /** What a folder holds, without junk, in order of name. */
  list(): Item[];
  /** Adds a file under the path `at`, or a folder's files under the prefix `at`. */
  addTo(intake: Intake, at: string): void;
}

export interface Stray {
  path: string;
  reason: string;
}

export interface Source {
  kind: "folder" | "archive";
  items: Item[];
  /** Entries whose names give them no place in the download. */
  strays: Stray[];
  close(): void;
}

export const classLimits = { students: 50_000, entries: 500_000, tarBytes: 32 * GB };

export function classTooLarge(file: string, limit: string): UsageError {
  return new UsageError(`the class holds more than the limit of ${limit}`, {
    place: { file },
    hint: "Grade it in parts. An archive can also be unpacked, and its folder given instead.",
  });
}

export function checkClassEntries(file: string, entries: number): void {
  const limit = classLimits.entries;
  if (entries > limit) throw classTooLarge(file, count(limit, "entry", "entries"));
}

export function byName(a: { name: string }, b: { name: string }): number {
  return byCodeUnits(a.name, b.name);
}
