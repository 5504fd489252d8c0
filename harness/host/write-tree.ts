import { chmodSync, mkdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type FileTree, parentsOf } from "../model/files.ts";

/** Makes the folder `root` with these files in it, and calls `made` for each entry. */
export function writeTree(
  root: string,
  files: FileTree,
  made: (path: string) => void = () => {},
): void {
  // One time for all, a little in the past, so that `make` does not depend on the order of writing.
  const time = Math.floor(Date.now() / 1000) - 10;
  const folders = new Set([""]);
  for (const [path, { kind }] of files) {
    for (const parent of parentsOf(path)) folders.add(parent);
    if (kind === "folder") folders.add(path);
  }
  // Folders come first and links last, so nothing is ever written through a link.
  for (const folder of folders) {
    mkdirSync(join(root, folder), { recursive: true });
    made(join(root, folder));
  }
  for (const [path, entry] of files) {
    if (entry.kind !== "file" || folders.has(path)) continue;
    writeFileSync(join(root, path), entry.bytes, { mode: entry.executable ? 0o755 : 0o644 });
    utimesSync(join(root, path), time, time);
    made(join(root, path));
  }
  for (const [path, entry] of files) {
    if (entry.kind !== "link" || folders.has(path)) continue;
    symlinkSync(entry.target, join(root, path));
    made(join(root, path));
  }
  const modes = [...files].flatMap(([path, entry]) =>
    entry.kind === "link" || entry.mode === undefined ? [] : [{ path, mode: entry.mode }],
  );
  // The deepest first, because a folder's mode can shut us out of it.
  modes.sort((a, b) => b.path.length - a.path.length);
  for (const { path, mode } of modes) chmodSync(join(root, path), mode);
}
