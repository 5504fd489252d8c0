import { basename, dirname, join, posix, resolve } from "node:path";
import { readInputFile, statInputFile } from "../../host/read-input-file.ts";
import { bytesAt, type FileTree } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import { unpackArchive } from "../../submission/archives/unpack-archive.ts";
import { readFolder } from "../../submission/read-folder.ts";
import { cleanText } from "../../support/clean-text.ts";
import { UsageError } from "../../support/errors.ts";
import type { Notices } from "../suite.ts";

/** What Gradescope unpacks to /autograder/source. */
export interface Autograder {
  name: string;
  files: FileTree;
  /** A file's path as the user knows it. */
  at(path: string): string;
}

const mainFiles = ["run_autograder", "run_tests.py"];

/** `path` is the zip, its folder, or one of its main files. */
export async function readAutograder(path: string, notices: Notices): Promise<Autograder> {
  const isMainFile = mainFiles.includes(basename(path)) && statInputFile(path).isFile();
  const source = isMainFile ? dirname(path) : path;
  const read = statInputFile(source).isDirectory()
    ? readFolder(source)
    : await unpackArchive(source, readInputFile(source, { maxSize: 512 * MB }));
  for (const notice of read.notices) notices.add(source, notice);
  const root = rootOf(source, [...read.files.keys()]);
  const inside = [...read.files].filter(([file]) => file.startsWith(root));
  return {
    name: basename(resolve(source)).replace(/\.zip$/i, "") || "imported",
    files: new Map(inside.map(([file, entry]) => [file.slice(root.length), entry])),
    at: (file) => join(source, root, file),
  };
}

export function textAt(files: FileTree, path: string): string {
  return cleanText(bytesAt(files, path) ?? Buffer.alloc(0)).toString();
}

/** With its slash. A repository or a zip may hold the autograder in a folder. */
function rootOf(source: string, paths: string[]): string {
  const holding = (name: string): string[] =>
    paths
      .filter((path) => posix.basename(path) === name)
      .map((path) => path.slice(0, -name.length));
  const roots = mainFiles.map(holding).find(({ length }) => length > 0) ?? [];
  if (roots.includes("")) return "";
  if (roots.length > 1) {
    const hint = `Name one of them, such as ${join(source, roots[0] ?? "")}`;
    throw new UsageError(`${source} holds ${roots.length} autograders`, { hint });
  }
  if (roots[0]) return roots[0];
  if (paths.some((path) => /^tests\/.*\.py$/.test(path))) return "";
  throw new UsageError(`${source} holds no run_autograder, run_tests.py or tests/`, {
    hint: "Name the autograder's zip or its folder, and check the format.",
  });
}
