import { lstatSync, readFileSync, renameSync, type Stats } from "node:fs";
import { writeWhole } from "../host/write-whole.ts";
import type { WireFile } from "../model/course-api.ts";
import { parentsOf, staysInside } from "../model/files.ts";
import { GraderError } from "../support/errors.ts";

/** Writes the files into the current folder, and says what it did. Nothing that differs is lost. */
export function restoreFiles(files: readonly WireFile[], say: (line: string) => void): void {
  const escaping = files.find(({ path }) => !staysInside(path));
  if (escaping)
    throw new GraderError(`the server sent a file outside this folder: ${escaping.path}`);
  const reserved = new Set(files.flatMap(({ path }) => [path, ...parentsOf(path)]));
  const moveAside = (path: string): void => {
    let number = 1;
    while (statsOf(`${path}.backup-${number}`) || reserved.has(`${path}.backup-${number}`))
      number++;
    renameSync(path, `${path}.backup-${number}`);
    say(`Your ${path} was different, so it is kept as the backup ${path}.backup-${number}`);
  };
  for (const { path, content, executable } of files) {
    const bytes = Buffer.from(content, "base64");
    // A link in the way would carry the file somewhere else.
    for (const folder of parentsOf(path))
      if (statsOf(folder)?.isDirectory() === false) moveAside(folder);
    const stats = statsOf(path);
    if (stats?.isFile() && stats.size === bytes.length && readFileSync(path).equals(bytes)) {
      say(`${path} is already the same`);
      continue;
    }
    if (stats) moveAside(path);
    writeWhole(path, bytes, executable ? 0o777 : 0o666);
    say(`Restored ${path}`);
  }
}

function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}
