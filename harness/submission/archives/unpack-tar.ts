import { createGunzip } from "node:zlib";
import { KB } from "../../model/limits.ts";
import type { Intake } from "../intake.ts";
import { archiveKindOf } from "./archive-kind.ts";
import { walkTar } from "./walk-tar.ts";

export function unpack(bytes: Buffer, intake: Intake): Promise<void> {
  return walkTar(plainChunks(bytes), {
    passed: (passed) => intake.checkBytesPassed(passed),
    entry({ name, type, size, executable }) {
      const path = intake.admit(name, type);
      if (path === undefined) return undefined;
      intake.checkRoom(size);
      const chunks: Buffer[] = [];
      return {
        data: (chunk) => chunks.push(chunk),
        end: () => intake.add(path, Buffer.concat(chunks), executable),
      };
    },
  });
}

// In pieces, so that a refusal does not wait for the rest of the archive.
function plainChunks(bytes: Buffer): AsyncIterable<Buffer> | Buffer[] {
  const chunkSize = 256 * KB;
  if (archiveKindOf("", bytes) === "gzip") return createGunzip({ chunkSize }).end(bytes);
  return Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
}
