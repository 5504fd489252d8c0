import { isUtf8 } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { crc32, inflateRaw, inflateRawSync, type ZlibOptions } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { isExecutable } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import { sumOf } from "../../support/collections.ts";
import { codeOf } from "../../support/errors.ts";
import { showName } from "../entry-path.ts";
import type { ArchiveEntry, EntryType, Intake } from "../intake.ts";

/** What is needed to read an entry later. A class holds very many, so it is kept small. */
export interface ZipEntry extends ArchiveEntry {
  encrypted: boolean;
  method: number;
  offset: number;
  packedSize: number;
  checksum: number;
}

/** Gives so many bytes of the archive, or fewer at its end. */
export type ReadAt = (offset: number, length: number) => Buffer;

/** yauzl would refuse the whole archive for one bad name, so names are decoded here. */
export const zipOptions = { decodeStrings: false, autoClose: false };

export const bytesPerTurn = 2 * MB;

const stored = 0;
const deflated = 8;
const utf8Flag = 0x800;
const localHeaderSize = 30;
const unixTypes = { mask: 0o170000, file: 0o100000, folder: 0o040000, link: 0o120000 };

export function zipEntryOf(entry: Entry): ZipEntry {
  const name = nameOf(entry);
  return {
    name,
    type: typeOf(entry, name),
    executable: isExecutable(modeOf(entry)),
    encrypted: entry.isEncrypted(),
    method: entry.compressionMethod,
    offset: entry.relativeOffsetOfLocalHeader,
    packedSize: entry.compressedSize,
    size: entry.uncompressedSize,
    checksum: entry.crc32,
  };
}

export function checkReadable({ name, encrypted, method }: ZipEntry, intake: Intake): void {
  if (encrypted) {
    throw intake.refusal("the archive is encrypted", "Make the archive again, without a password.");
  }
  if (method !== stored && method !== deflated) {
    throw intake.refusal(
      `${showName(name)} is compressed by an unsupported method (${method})`,
      'Make the archive again with the standard method, "deflate".',
    );
  }
}

/** Entries that share their data could make a small archive take hours. */
export function checkNoOverlap(entries: readonly ZipEntry[], archiveSize: number): void {
  if (sumOf(entries, ({ packedSize }) => packedSize) > archiveSize) {
    throw new Error("its entries overlap");
  }
}

export function contentOf(entry: ZipEntry, readAt: ReadAt): Buffer {
  const packed = packedBytesOf(entry, readAt);
  try {
    const content = isStored(entry) ? Buffer.from(packed) : inflateRawSync(packed, roomFor(entry));
    return verified(entry, content, crc32(content));
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? mismatch(entry) : error;
  }
}

/** `contentOf`, while other work goes on. A small upload can hold a very large file. */
export async function largeContentOf(entry: ZipEntry, readAt: ReadAt): Promise<Buffer> {
  if (isStored(entry)) return contentOf(entry, readAt);
  const content = await promisify(inflateRaw)(packedBytesOf(entry, readAt), roomFor(entry)).catch(
    (error: unknown) => {
      throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? mismatch(entry) : error;
    },
  );
  let checksum = 0;
  for (let at = 0; at < content.length; at += bytesPerTurn) {
    checksum = crc32(content.subarray(at, at + bytesPerTurn), checksum);
    await setImmediate();
  }
  return verified(entry, content, checksum);
}

function packedBytesOf(entry: ZipEntry, readAt: ReadAt): Buffer {
  const header = readAt(entry.offset, localHeaderSize);
  if (header.length < localHeaderSize || header.toString("hex", 0, 4) !== "504b0304") {
    throw new Error(`${showName(entry.name)} is not where the archive's index says`);
  }
  const start = entry.offset + localHeaderSize + header.readUInt16LE(26) + header.readUInt16LE(28);
  return readAt(start, entry.packedSize);
}

function isStored({ method, packedSize }: ZipEntry): boolean {
  return method === stored || packedSize === 0;
}

// One chunk of the right size: nothing is copied, and a small file holds on to no large chunk.
function roomFor({ size }: ZipEntry): ZlibOptions {
  return { maxOutputLength: size + 1, chunkSize: Math.max(size + 1, 64) };
}

function verified(entry: ZipEntry, content: Buffer, checksum: number): Buffer {
  if (content.length !== entry.size || checksum !== entry.checksum) throw mismatch(entry);
  return content;
}

function mismatch({ name }: ZipEntry): Error {
  return new Error(`${showName(name)} does not match its size and checksum`);
}

// Many tools write UTF-8 without saying so. Other names are in the zip format's own code page.
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? generalPurposeBitFlag | utf8Flag : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function typeOf(entry: Entry, name: string): EntryType {
  const type = modeOf(entry) & unixTypes.mask;
  if (name.endsWith("/") || type === unixTypes.folder) return "folder";
  if (type === unixTypes.link) return "link";
  return type === 0 || type === unixTypes.file ? "file" : "special";
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}
