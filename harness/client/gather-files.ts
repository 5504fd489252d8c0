import { statSync } from "node:fs";
import { basename, posix, relative, resolve } from "node:path";
import { readInputFile } from "../host/read-input-file.ts";
import type { CourseLimits } from "../model/course.ts";
import {
  type FileEntry,
  fileEntry,
  isExecutable,
  plainFiles,
  staysInside,
} from "../model/files.ts";
import { formatSize } from "../model/limits.ts";
import type { Submission } from "../model/submission.ts";
import { readFolder } from "../submission/read-folder.ts";
import { UsageError } from "../support/errors.ts";

/**
 * The files and folders that a student names. Each keeps its path from the current folder, so that
 * a restore puts it back. What lies outside keeps only its own name.
 */
export function gatherFiles(paths: readonly string[], { upload }: CourseLimits): Submission {
  const files = new Map<string, FileEntry>();
  const notices: string[] = [];
  const tooLarge = new UsageError(`a submission may have at most ${formatSize(upload)}`, {
    hint: "Leave out what can be built again.",
  });
  let size = 0;
  const add = (name: string, entry: FileEntry): void => {
    const other = files.get(name);
    if (other && !other.bytes.equals(entry.bytes)) {
      throw new UsageError(`two different files would both be submitted as ${name}`, {
        hint: "Submit from a folder that holds both.",
      });
    }
    size += other ? 0 : entry.bytes.length;
    if (size > upload) throw tooLarge;
    files.set(name, entry);
  };
  for (const path of paths) {
    const inside = relative(".", resolve(path));
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const folder = readFolder(path);
      notices.push(...folder.notices);
      for (const [name, entry] of plainFiles(folder.files)) {
        add(staysInside(inside) ? posix.join(inside, name) : name, entry);
      }
    } else if (stats?.isFile()) {
      if (stats.size > upload) throw tooLarge;
      const entry = fileEntry(readInputFile(path, { maxSize: upload }), isExecutable(stats.mode));
      add(staysInside(inside) ? inside : basename(path), entry);
    } else {
      notices.push(
        `${path} ${stats ? "is not a regular file" : "does not exist"}, and was not submitted.`,
      );
    }
  }
  return { files, notices };
}
