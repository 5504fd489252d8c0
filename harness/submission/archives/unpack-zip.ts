import yauzl from "yauzl";
import type { Intake } from "../intake.ts";
import {
  bytesPerTurn,
  checkNoOverlap,
  checkReadable,
  contentOf,
  largeContentOf,
  type ReadAt,
  type ZipEntry,
  zipEntryOf,
  zipOptions,
} from "./zip-entry.ts";

export async function unpack(bytes: Buffer, intake: Intake): Promise<void> {
  const zip = await yauzl.fromBufferPromise(bytes, { ...zipOptions });
  intake.checkEntryCount(zip.entryCount);
  const files: ZipEntry[] = [];
  let declaredSize = 0;
  for await (const listed of zip.eachEntry()) {
    const entry = zipEntryOf(listed);
    const path = intake.admit(entry.name, entry.type);
    if (path === undefined) continue;
    checkReadable(entry, intake);
    // Declared sizes refuse an honest bomb at once. A lying one fails when it outgrows them.
    declaredSize += entry.size;
    intake.checkRoom(declaredSize, files.push({ ...entry, name: path }));
  }
  checkNoOverlap(files, bytes.length);
  const readAt: ReadAt = (offset, length) => bytes.subarray(offset, offset + length);
  let sinceTurn = 0;
  for (const entry of files) {
    sinceTurn += entry.size;
    const isTurnOver = sinceTurn > bytesPerTurn;
    const content = isTurnOver ? await largeContentOf(entry, readAt) : contentOf(entry, readAt);
    if (isTurnOver) sinceTurn = 0;
    intake.add(entry.name, content, entry.executable);
  }
}
