import { UsageError } from "../../support/errors.ts";

export type ArchiveKind = "zip" | "tar" | "gzip" | "rar" | "7z" | "bzip2" | "xz" | "zstd";

const signatures: [ArchiveKind, RegExp][] = [
  ["zip", /^504b(0304|0506|0708)/],
  ["gzip", /^1f8b08/],
  ["rar", /^526172211a07/],
  ["7z", /^377abcaf271c/],
  ["bzip2", /^425a683\d314159265359/],
  ["xz", /^fd377a585a00/],
  ["zstd", /^28b52ffd/],
];

/**
 * What kind of archive these bytes are. The name counts only when they are none: a "hw.zip" that
 * holds something else is a damaged archive, and not a submission that lacks its files.
 */
export function archiveKindOf(name: string, bytes: Buffer): ArchiveKind | undefined {
  if (startsWithTarHeader(bytes)) return "tar";
  const start = bytes.toString("hex", 0, 10);
  const signed = signatures.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  if (/\.zip$/i.test(name)) return "zip";
  return /\.(tar|tgz|tar\.gz)$/i.test(name) ? "tar" : undefined;
}

/** The kind of an archive that can be opened. Anything else is refused. */
export function supportedKindOf(path: string, bytes: Buffer): "zip" | "tar" | "gzip" {
  const kind = archiveKindOf(path, bytes);
  if (kind === "zip" || kind === "tar" || kind === "gzip") return kind;
  throw new UsageError(kind ? `${kind} archives are not supported` : "this is not an archive", {
    place: { file: path },
    hint: "Make the archive again, as a zip or a tar.gz.",
  });
}

export function isArchiveName(path: string): boolean {
  return /\.(zip|tar|tgz|gz|rar|7z|bz2|xz|zst)$/i.test(path);
}

// Old tars have no signature, but every header holds the sum of its own bytes.
function startsWithTarHeader(bytes: Buffer): boolean {
  const stated = /^ *([0-7]+)[\0 ]/.exec(bytes.toString("latin1", 148, 156))?.[1];
  if (bytes.length < 512 || stated === undefined) return false;
  const header = Buffer.from(bytes.subarray(0, 512)).fill(" ", 148, 156);
  return header.reduce((sum, byte) => sum + byte, 0) === Number.parseInt(stated, 8);
}
