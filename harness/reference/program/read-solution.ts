import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type FileTree, fileEntry, isExecutable } from "../../model/files.ts";
import { readFailure } from "../../submission/failures.ts";
import { readFolder } from "../../submission/read-folder.ts";

/** The instructor's own solution, as it was when it was read. */
export interface ReferenceProgram {
  path: string;
  files: FileTree;
  /** The absolute paths of `files`. */
  paths: string[];
  /** Its name in `files`, when it is one file and no folder. */
  single?: string;
}

export function readSolution(path: string): ReferenceProgram {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const { files } = readFolder(path);
      return { path, files, paths: [...files.keys()].map((name) => join(path, name)) };
    }
    const single = basename(path);
    const entry = fileEntry(readFileSync(path), isExecutable(stats.mode));
    return { path, files: new Map([[single, entry]]), paths: [path], single };
  } catch (error) {
    throw readFailure(path, error);
  }
}
