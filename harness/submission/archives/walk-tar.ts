import { Parser, type ReadEntry } from "tar";
import { isExecutable } from "../../model/files.ts";
import type { ArchiveEntry, EntryType } from "../intake.ts";

export interface TarVisitor {
  /** Returns what takes the entry's content, unless that is to be ignored. */
  entry(entry: ArchiveEntry): { data(chunk: Buffer): void; end?(): void } | undefined;
  /** Is told how many bytes have gone by, and may throw. */
  passed(bytes: number): void;
}

const types: Partial<Record<string, EntryType>> = {
  File: "file",
  OldFile: "file",
  ContiguousFile: "file",
  Directory: "folder",
  GNUDumpDir: "folder",
  Link: "link",
  SymbolicLink: "link",
};

/** Goes through an uncompressed tar. The first error, the visitor's or its own, ends the walk. */
export async function walkTar(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  visitor: TarVisitor,
): Promise<void> {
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
  parser.on("ignoredEntry", (entry: ReadEntry) => {
    guarded(() => visitor.entry({ ...tarEntryOf(entry), type: "special" }));
  });
  parser.on("entry", (entry: ReadEntry) => {
    guarded(() => {
      const sink = visitor.entry(tarEntryOf(entry));
      if (!sink) return;
      entry.on("end", () => guarded(() => sink.end?.()));
      entry.on("data", (chunk: Buffer) => guarded(() => sink.data(chunk)));
    });
    entry.resume();
  });
  let passed = 0;
  for await (const chunk of chunks) {
    // The parser would inflate a second layer of gzip by itself, unseen by the limits.
    if (passed === 0 && chunk.toString("hex", 0, 2) === "1f8b") throw new Error("it is no tar");
    passed += chunk.length;
    visitor.passed(passed);
    // The rest is still inflated, because gzip's checksum comes last.
    if (!hasEnded) parser.write(chunk);
    if (failure) throw failure;
  }
  // A tar that was cut between two files looks whole in every other way.
  if (!hasEnded) throw new Error("it is no tar, or its end is missing");
}

function tarEntryOf({ path, type, size, mode = 0 }: ReadEntry): ArchiveEntry {
  return { name: path, type: types[type] ?? "special", size, executable: isExecutable(mode) };
}
