import { type FileEntry, fileEntry, parentsOf } from "../model/files.ts";
import { formatSize, MB } from "../model/limits.ts";
import type { Submission } from "../model/submission.ts";
import { byCodeUnits } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { count } from "../support/text.ts";
import { entryPathOf, showName } from "./entry-path.ts";
import { isJunk } from "./junk.ts";

export interface IntakeLimits {
  /** Of the files that are kept, unpacked. */
  bytes: number;
  files: number;
}

export type EntryType = "file" | "folder" | "link" | "special";

/** What a zip or a tar says of one entry. */
export interface ArchiveEntry {
  name: string;
  type: EntryType;
  size: number;
  executable: boolean;
}

export const submissionLimits: IntakeLimits = { bytes: 512 * MB, files: 20_000 };

// Junk and folders are not kept, but ignoring them takes time, so they have limits too.
const entriesPerFile = 10;
const bytesPassedPerByte = 2;

const noticesShown = 10;
const sizeHint = "Leave out build products, installed packages and data that is not needed.";

/** Gathers the entries of a folder or an archive. Every rule on names and sizes is applied here. */
export class Intake {
  readonly #files = new Map<string, FileEntry>();
  readonly #notices = new Set<string>();
  #entries = 0;
  #bytes = 0;

  constructor(
    private readonly source: string,
    private readonly limits = submissionLimits,
  ) {}

  /** The path under which this entry's content should be added, if it should. */
  admit(name: string, type: EntryType): string | undefined {
    this.checkEntryCount(++this.#entries);
    if (type === "folder") return undefined;
    const checked = entryPathOf(name);
    if ("problem" in checked) this.leaveOut(name, checked.problem);
    else if (isJunk(checked.path)) return undefined;
    else if (type === "link") this.leaveOut(name, "it is a link, and links are not followed");
    else if (type === "special") this.leaveOut(name, "it is not a regular file");
    else return checked.path;
    return undefined;
  }

  add(path: string, bytes: Buffer, executable: boolean): void {
    this.checkRoom(bytes.length);
    if (this.#files.get(path)?.bytes.equals(bytes) === false) {
      this.#notices.add(`${showName(path)} is there more than once. The last copy was used.`);
    }
    this.#bytes += bytes.length;
    this.#files.set(path, fileEntry(bytes, executable));
  }

  leaveOut(name: string, reason: string): void {
    this.#notices.add(`${showName(name)} was left out: ${reason}.`);
  }

  /** Refuses, unless so many more bytes and files would fit. */
  checkRoom(bytes: number, files = 1): void {
    if (this.#bytes + bytes > this.limits.bytes) throw this.#tooMuch(formatSize(this.limits.bytes));
    if (this.#files.size + files > this.limits.files) {
      throw this.#tooMuch(count(this.limits.files, "file"));
    }
  }

  checkEntryCount(entries: number): void {
    const limit = this.limits.files * entriesPerFile;
    if (entries > limit) throw this.#tooMuch(count(limit, "entry", "entries"));
  }

  checkBytesPassed(bytes: number): void {
    const limit = this.limits.bytes * bytesPassedPerByte;
    if (bytes > limit) throw this.#tooMuch(`${formatSize(limit)}, ignored files included`);
  }

  refusal(cause: string, hint: string): UsageError {
    return new UsageError(cause, { place: { file: this.source }, hint });
  }

  /** The files in order of their paths, so that the order of packing makes no difference. */
  finish(): Submission {
    for (const folder of new Set([...this.#files.keys()].flatMap(parentsOf))) {
      if (this.#files.delete(folder)) this.leaveOut(folder, "a folder has the same name");
    }
    const notices = [...this.#notices];
    const unshown = notices.splice(noticesShown).length;
    if (unshown > 0)
      notices.push(`The same goes for ${count(unshown, "more entry", "more entries")}.`);
    return { files: new Map([...this.#files].sort(([a], [b]) => byCodeUnits(a, b))), notices };
  }

  #tooMuch(limit: string): UsageError {
    return this.refusal(`it holds more than the limit of ${limit}`, sizeHint);
  }
}
