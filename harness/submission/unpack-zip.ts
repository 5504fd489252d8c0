import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { codeOf } from "../model/errors.ts";
import { showName } from "./entry-path.ts";
import type { Intake } from "./intake.ts";

const stored = 0;
const deflated = 8;
const utf8Flag = 0x800;
const unixTypes = { mask: 0o170000, file: 0o100000, folder: 0o040000, link: 0o120000 };

export async function unpack(bytes: Buffer, intake: Intake): Promise<void> {
  // yauzl would refuse the whole archive for one bad name, so names are decoded here.
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  intake.checkEntryCount(zip.entryCount);
  const files: { path: string; entry: Entry }[] = [];
  let declaredSize = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    const path = intake.admit(name, typeOf(entry, name));
    if (path === undefined) continue;
    checkReadable(entry, path, intake);
    // Declared sizes refuse an honest bomb at once. A lying one fails when it outgrows them.
    declaredSize += entry.uncompressedSize;
    intake.checkRoom(declaredSize, files.push({ path, entry }));
  }
  // Entries that share their data could make a small archive take hours.
  if (files.reduce((sum, { entry }) => sum + entry.compressedSize, 0) > bytes.length) {
    throw new Error("its entries overlap");
  }
  for (const { path, entry } of files) {
    const content = await contentOf(zip, bytes, entry);
    if (content?.length !== entry.uncompressedSize || crc32(content) !== entry.crc32) {
      throw new Error(`${showName(path)} does not match its size and checksum`);
    }
    intake.add(path, content, (modeOf(entry) & 0o100) !== 0);
  }
}

async function contentOf(zip: ZipFile, bytes: Buffer, entry: Entry): Promise<Buffer | undefined> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const packed = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
  if (entry.compressionMethod === stored || packed.length === 0) return Buffer.from(packed);
  // One chunk of the right size: nothing is copied, and a small file holds on to no large chunk.
  const size = entry.uncompressedSize + 1;
  try {
    return inflateRawSync(packed, { maxOutputLength: size, chunkSize: Math.max(size, 64) });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}

function checkReadable(entry: Entry, path: string, intake: Intake): void {
  if (entry.isEncrypted()) {
    throw intake.refusal("the archive is encrypted", "Make it again without a password.");
  }
  if (entry.compressionMethod !== stored && entry.compressionMethod !== deflated) {
    throw intake.refusal(
      `${showName(path)} is compressed by an unsupported method (${entry.compressionMethod})`,
      'Make the archive again with the standard method, "deflate".',
    );
  }
}

// Many tools write UTF-8 without saying so. Other names are in the zip format's own code page.
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? generalPurposeBitFlag | utf8Flag : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function typeOf(entry: Entry, name: string): "file" | "folder" | "link" | "special" {
  const type = modeOf(entry) & unixTypes.mask;
  if (name.endsWith("/") || type === unixTypes.folder) return "folder";
  if (type === unixTypes.link) return "link";
  return type === 0 || type === unixTypes.file ? "file" : "special";
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}
