// Files as one run of bytes: the length of a JSON listing, the listing, and then each file.
import { subtle } from "node:crypto";
import { type Entry, type FileTree, fileEntry, staysInside } from "../../model/files.ts";
import { GraderError } from "../../support/errors.ts";

export interface FileBundle {
  bytes: Buffer;
  digest: string;
}

/** A folder has no size. */
type Listing = { path: string; size?: number; executable?: boolean }[];

export async function bundleOf(files: FileTree): Promise<FileBundle> {
  const listing: Listing = [...files].map(([path, entry]) =>
    entry.kind === "file"
      ? { path, size: entry.bytes.length, executable: entry.executable }
      : { path },
  );
  const head = Buffer.from(JSON.stringify(listing));
  const contents = [...files.values()].flatMap((entry) =>
    entry.kind === "file" ? [entry.bytes] : [],
  );
  const bytes = Buffer.concat([Buffer.alloc(4), head, ...contents]);
  bytes.writeUInt32BE(head.length);
  return { bytes, digest: await sha256(bytes) };
}

/** Nothing, if the bytes are not those that the digest names. */
export async function filesOf({ bytes, digest }: FileBundle): Promise<FileTree | undefined> {
  if ((await sha256(bytes)) !== digest) return undefined;
  let at = 4 + bytes.readUInt32BE();
  const listing: Listing = JSON.parse(bytes.toString("utf8", 4, at));
  const files = new Map<string, Entry>();
  for (const { path, size, executable } of listing) {
    if (!staysInside(path)) throw new GraderError(`The path "${path}" leads out of its folder.`);
    if (size === undefined) files.set(path, { kind: "folder" });
    else files.set(path, fileEntry(bytes.subarray(at, at + size), executable));
    at += size ?? 0;
  }
  return files;
}

// Off the main thread, where a large submission would hold up requests and heartbeats.
async function sha256(bytes: Buffer): Promise<string> {
  return Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex");
}
