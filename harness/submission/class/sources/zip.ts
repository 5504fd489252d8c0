import { closeSync } from "node:fs";
import yauzl from "yauzl";
import {
  checkNoOverlap,
  checkReadable,
  contentOf,
  type ReadAt,
  type ZipEntry,
  zipEntryOf,
  zipOptions,
} from "../../archives/zip-entry.ts";
import { archiveFailure } from "../../failures.ts";
import type { Intake } from "../../intake.ts";
import { archiveSource } from "./archive-tree.ts";
import { readerOf } from "./read-at.ts";
import { checkClassEntries, type Source } from "./source.ts";

/** Reads the zip's index alone. The source takes over the descriptor `file`. */
export async function openZip(path: string, file: number, size: number): Promise<Source> {
  const readAt = readerOf(file);
  const zip = await yauzl.fromRandomAccessReaderPromise(new IndexReader(readAt), size, {
    ...zipOptions,
  });
  checkClassEntries(path, zip.entryCount);
  const entries: ZipEntry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(zipEntryOf(entry));
  checkNoOverlap(entries, size);
  const content = (entry: ZipEntry, intake: Intake): Buffer => {
    checkReadable(entry, intake);
    // Deflate adds a few bytes to what it cannot shrink, and never doubles it.
    intake.checkRoom(entry.packedSize / 2);
    try {
      return contentOf(entry, readAt);
    } catch (error) {
      throw archiveFailure(path, error);
    }
  };
  return archiveSource(entries, content, () => closeSync(file));
}

// yauzl's own reader goes through the thread pool twice for each entry.
class IndexReader extends yauzl.RandomAccessReader {
  constructor(private readonly readAt: ReadAt) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    try {
      process.nextTick(done, null, this.readAt(position, length).copy(buffer, offset));
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}
