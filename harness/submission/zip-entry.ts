import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { sumOf } from "../model/collections.ts";
import { codeOf } from "../model/errors.ts";
import { isExecutable } from "../model/files.ts";
import { showName } from "./entry-path.ts";
import type { EntryType, Intake } from "./intake.ts";

/** What is needed to read an entry later. A class holds very many, so it is kept small. */
export interface ZipEntry {
  name: string;
  type: EntryType;
  executable: boolean;
  encrypted: boolean;
  method: number;
  offset: number;
  packedSize: number;
  size: number;
  checksum: number;
}

/** Gives so many bytes of the archive, or fewer at its end. */
export type ReadAt = (offset: number, length: number) => Buffer;

/** yauzl would refuse the whole archive for one bad name, so names are decoded here. */
export const zipOptions = { decodeStrings: false, autoClose: false };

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
  const header = readAt(entry.offset, localHeaderSize);
  if (header.length < localHeaderSize || header.toString("hex", 0, 4) !== "504b0304") {
    throw new Error(`${showName(entry.name)} is not where the archive's index says`);
  }
  const start = entry.offset + localHeaderSize + header.readUInt16LE(26) + header.readUInt16LE(28);
  const content = inflate(entry, readAt(start, entry.packedSize));
  if (content?.length !== entry.size || crc32(content) !== entry.checksum) {
    throw new Error(`${showName(entry.name)} does not match its size and checksum`);
  }
  return content;
}

function inflate(entry: ZipEntry, packed: Buffer): Buffer | undefined {
  if (entry.method === stored || packed.length === 0) return Buffer.from(packed);
  // One chunk of the right size: nothing is copied, and a small file holds on to no large chunk.
  const size = entry.size + 1;
  try {
    return inflateRawSync(packed, { maxOutputLength: size, chunkSize: Math.max(size, 64) });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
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
