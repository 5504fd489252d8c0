import { createGunzip } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { KB } from "../model/limits.ts";
import { archiveKindOf } from "./archive-kind.ts";
import type { EntryType, Intake } from "./intake.ts";

const types: Partial<Record<string, EntryType>> = {
  File: "file",
  OldFile: "file",
  ContiguousFile: "file",
  Directory: "folder",
  GNUDumpDir: "folder",
  Link: "link",
  SymbolicLink: "link",
};

export async function unpack(bytes: Buffer, intake: Intake): Promise<void> {
  let failure: unknown;
  let hasEnded = false;
  const parser = new Parser({ strict: true, brotli: false, zstd: false });
  const guarded = (action: () => void): void => {
    try {
      if (!failure) action();
    } catch (error) {
      failure = error;
    }
  };
  parser.on("error", (error) => (failure ??= error));
  parser.on("eof", () => (hasEnded = true));
  parser.on("ignoredEntry", ({ path }: ReadEntry) => guarded(() => intake.admit(path, "special")));
  parser.on("entry", (entry: ReadEntry) => {
    guarded(() => collect(entry, intake, guarded));
    entry.resume();
  });
  let passed = 0;
  for await (const chunk of plainChunks(bytes)) {
    // The parser would inflate a second layer of gzip by itself, unseen by the limits.
    if (passed === 0 && chunk.toString("hex", 0, 2) === "1f8b") throw new Error("it is no tar");
    passed += chunk.length;
    intake.checkBytesPassed(passed);
    // The rest is still inflated, because gzip's checksum comes last.
    if (!hasEnded) parser.write(chunk);
    if (failure) throw failure;
  }
  // A tar that was cut between two files looks whole in every other way.
  if (!hasEnded) throw new Error("it is no tar, or its end is missing");
}

function collect(entry: ReadEntry, intake: Intake, guarded: (action: () => void) => void): void {
  const path = intake.admit(entry.path, types[entry.type] ?? "special");
  if (path === undefined) return;
  intake.checkRoom(entry.size);
  const chunks: Buffer[] = [];
  const executable = ((entry.mode ?? 0) & 0o100) !== 0;
  entry.on("end", () => guarded(() => intake.add(path, Buffer.concat(chunks), executable)));
  entry.on("data", (chunk: Buffer) => chunks.push(chunk));
}

// In pieces, so that a refusal does not wait for the rest of the archive.
function plainChunks(bytes: Buffer): AsyncIterable<Buffer> | Buffer[] {
  const chunkSize = 256 * KB;
  if (archiveKindOf("", bytes) === "gzip") return createGunzip({ chunkSize }).end(bytes);
  return Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
}
