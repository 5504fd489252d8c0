import { lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type FileTree, parentsOf, plainFiles } from "../model/files.ts";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";

/** Writes all of `files` into `folder`, or none of them. It replaces nothing. */
export function writeNew(folder: string, files: FileTree): void {
  const made: string[] = [];
  try {
    refuseObstacles(folder, files);
    for (const [name, entry] of plainFiles(files)) {
      const path = join(folder, name);
      const firstNewFolder = mkdirSync(dirname(path), { recursive: true });
      if (firstNewFolder) made.push(firstNewFolder);
      writeFileSync(path, entry.bytes, { flag: "wx", mode: entry.executable ? 0o777 : 0o666 });
      made.push(path);
    }
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    if (!codeOf(error)) throw error;
    throw new UsageError(`cannot write here: ${messageOf(error)}`, { place: { file: folder } });
  }
}

function refuseObstacles(folder: string, files: FileTree): void {
  const parents = new Set([".", ...[...files.keys()].flatMap(parentsOf)]);
  const obstacles = [...parents, ...files.keys()]
    .filter((name) => exists(join(folder, name)))
    .filter(
      (name) =>
        !parents.has(name) ||
        !statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory(),
    )
    .map((name) => join(folder, name));
  if (obstacles.length === 0) return;
  const more = obstacles.length > 3 ? ` and ${obstacles.length - 3} more` : "";
  throw new UsageError(`in the way: ${obstacles.slice(0, 3).join(", ")}${more}`, {
    hint: "Nothing was written. Name a new folder, as in `casegrade init hw2`.",
  });
}

/** A link counts, even one that leads nowhere. */
function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return false;
    throw error;
  }
}
