import { randomUUID } from "node:crypto";
import { closeSync, createReadStream, openSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { formatSize, KB } from "../../../model/limits.ts";
import { messageOf, UsageError } from "../../../support/errors.ts";
import { walkTar } from "../../archives/walk-tar.ts";
import { type ArchiveEntry, submissionLimits } from "../../intake.ts";
import { isJunk } from "../../junk.ts";
import { archiveSource } from "./archive-tree.ts";
import { readerOf } from "./read-at.ts";
import { checkClassEntries, classLimits, classTooLarge, type Source } from "./source.ts";

const chunkSize = 256 * KB;

/** A tar has no index, so its files are copied into one temporary file, and read from there. */
export async function openTar(path: string, kind: "tar" | "gzip"): Promise<Source> {
  const spool = spooling(path, openSpool);
  const entries: (ArchiveEntry & { offset: number })[] = [];
  let offset = 0;
  const data = (chunk: Buffer): void => {
    spooling(path, () => writeFileSync(spool, chunk));
    offset += chunk.length;
  };
  try {
    await walkTar(chunksOf(path, kind), {
      passed(bytes) {
        if (bytes > classLimits.tarBytes)
          throw classTooLarge(path, formatSize(classLimits.tarBytes));
      },
      entry(entry) {
        checkClassEntries(path, entries.push({ ...entry, offset }));
        const willBeRead = entry.size <= submissionLimits.bytes && !isJunk(entry.name);
        return entry.type === "file" && willBeRead ? { data } : undefined;
      },
    });
  } catch (error) {
    closeSync(spool);
    throw error;
  }
  const readAt = readerOf(spool);
  return archiveSource(
    entries,
    (entry) => readAt(entry.offset, entry.size),
    () => closeSync(spool),
  );
}

function chunksOf(path: string, kind: "tar" | "gzip"): AsyncIterable<Buffer> {
  const stream = createReadStream(path, { highWaterMark: chunkSize });
  // An error reaches whoever reads the last stream.
  return kind === "tar" ? stream : pipeline(stream, createGunzip({ chunkSize }), () => {});
}

// Without a name, nobody else can open it, and it is gone however this process ends.
function openSpool(): number {
  const path = join(tmpdir(), `casegrade-class-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}

function spooling<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new UsageError(`cannot be unpacked into ${tmpdir()}: ${messageOf(error)}`, {
      place: { file },
      hint: "Set TMPDIR to a folder with room for the whole class.",
    });
  }
}
