import { posix } from "node:path";
import type { FileTree } from "../model/files.ts";
import { readFolder } from "../submission/read-folder.ts";

/** A folder's files, as if the folder were called `name`. */
export function filesUnder(folder: string, name: string): FileTree {
  const { files } = readFolder(folder);
  return new Map([...files].map(([path, entry]) => [posix.join(name, path), entry]));
}
