import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isExecutable } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { entryPathOf } from "./entry-path.ts";
import { type EntryType, Intake } from "./intake.ts";
import { isJunk } from "./junk.ts";

interface Walk {
  intake: Intake;
  skipped: ReadonlySet<string>;
}

/** A folder's files, without junk but not yet unwrapped. `skip` holds absolute paths. */
export function readFolder(folder: string, skip: readonly string[] = []): Submission {
  const intake = new Intake(folder);
  const skipped = new Set(skip.flatMap(realPathsOf));
  readInto({ intake, skipped }, Buffer.from(realpathSync.native(folder)), "");
  return intake.finish();
}

// Locations are bytes, because a name that is not UTF-8 cannot be opened by its decoded form.
export function readInto(walk: Walk, folder: Buffer, prefix: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: "buffer" })) {
    const location = Buffer.concat([folder, Buffer.from("/"), entry.name]);
    const name = `${prefix}${entry.name}`;
    if (walk.skipped.has(location.toString()) || isJunk(entry.name.toString())) continue;
    const path = walk.intake.admit(name, typeOf(entry));
    if (path !== undefined) readFile(walk.intake, location, path);
    else if (entry.isDirectory()) {
      const checked = entryPathOf(name);
      if ("problem" in checked) walk.intake.leaveOut(name, checked.problem);
      else readInto(walk, location, `${name}/`);
    }
  }
}

export function readFile(intake: Intake, location: Buffer, path: string): void {
  // The flags hold even if the file was swapped for a link or a pipe since it was listed.
  const file = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(file);
    intake.checkRoom(stats.size);
    if (stats.isFile()) intake.add(path, readFileSync(file), isExecutable(stats.mode));
  } finally {
    closeSync(file);
  }
}

export function typeOf(entry: Dirent<Buffer>): EntryType {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

// If the path is itself a link, both it and its target are left out.
export function realPathsOf(path: string): string[] {
  try {
    return [join(realpathSync.native(dirname(path)), basename(path)), realpathSync.native(path)];
  } catch {
    return [];
  }
}
