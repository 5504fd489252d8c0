import { basename, posix } from "node:path";
import { type AssignmentFolder, innerPath } from "../../assignment/assignment-folder.ts";
import { isWithin } from "../../host/paths.ts";
import { statInputFile } from "../../host/read-input-file.ts";
import {
  bytesAt,
  type FileTree,
  fileEntry,
  filterTree,
  isScript,
  overlay,
  plainFiles,
} from "../../model/files.ts";
import { readSolution } from "../../reference/program/read-solution.ts";
import { isCompiled } from "../../submission/is-compiled.ts";
import { matcherFor, selectFiles } from "../../submission/patterns.ts";
import { nearest } from "../../support/nearest.ts";
import { listOf } from "../../support/text.ts";
import type { Located } from "../../yaml/located.ts";
import type { WrittenCatches } from "./schema.ts";

/** The versions of the code under test. */
export interface Versions {
  /** Names, folders or globs. */
  replace: string[];
  right: FileTree;
  wrong: PlantedBug[];
  /** `right`, with whatever else its folder holds, such as the instructor's own tests. */
  rightFolder: { name: string; files: FileTree };
}

export interface PlantedBug {
  name: string;
  /** Its own files, over the right ones. */
  files: FileTree;
}

export function readVersions(
  written: Located<WrittenCatches["catches"]>,
  folder: AssignmentFolder,
): Versions {
  const patterns = written.required("replace").items();
  const replace = patterns.map(innerPath);
  const rightPath = written.required("right");
  const whole = readFiles(
    rightPath,
    folder,
    (path, isBinary) => !isBinary || replace.includes(path),
  );
  for (const pattern of patterns) requireMatch(pattern, whole, rightPath.value);
  const right = selectFiles(whole, replace);
  const isReplaced = matcherFor(replace);
  const names = new Set<string>();
  const wrong = written
    .required("wrong")
    .items()
    .map((each): PlantedBug => {
      const name = basename(folder.pathOf(each.value));
      if (names.has(name))
        throw each.error(`a second planted bug is named "${name}"`, "Rename one of the folders.");
      names.add(name);
      const own = readFiles(
        each,
        folder,
        (path, isBinary) => replace.includes(path) || (isReplaced(path) && !isBinary),
      );
      requireBug(each, own, right, replace);
      return { name, files: overlay(right, withModesOf(right, own)) };
    });
  refuseTests(patterns, right, replace);
  return { replace, right, wrong, rightFolder: { name: rightPath.value, files: whole } };
}

/** Whether a file is named as test frameworks want their tests. */
export function looksLikeTest(path: string): boolean {
  const { name } = posix.parse(path);
  return /^tests?(?![a-z])|^Test[A-Z]|[_.-](tests?|spec)$|Tests?$/.test(name);
}

function readFiles(
  written: Located<string>,
  folder: AssignmentFolder,
  isWanted: (path: string, isBinary: boolean) => boolean,
): FileTree {
  const root = folder.existingPath(written);
  if (!statInputFile(root).isDirectory())
    throw written.error(
      `${written.value} is not a folder`,
      "Give each version a folder of its own.",
    );
  if (isWithin(folder.pathOf("."), root)) {
    const hint = "Give each version a folder of its own.";
    throw written.error("this folder holds the assignment itself", hint);
  }
  const wanted = filterTree(readSolution(root).files, (path, entry) =>
    isWanted(path, isCompiled(path, entry) || path.endsWith(".pyc")),
  );
  // What is read through `folder` is kept from the sandbox, and travels with the assignment.
  return new Map(
    plainFiles(wanted)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, { executable }]) => {
        const bytes = folder.bytesOf(written.as({ file: `${written.value}/${path}` }));
        return [path, fileEntry(bytes, executable || isScript(bytes))];
      }),
  );
}

function requireMatch(pattern: Located<string>, files: FileTree, folder: string): void {
  if (selectFiles(files, [pattern.value]).size > 0) return;
  const guess = nearest(pattern.value, [...files.keys()]);
  const hint = guess ? `Did you mean ${guess}?` : "`replace` names files inside that folder.";
  throw pattern.error(`${folder} has no ${pattern.value}`, hint);
}

function requireBug(
  written: Located<string>,
  own: FileTree,
  right: FileTree,
  replace: string[],
): void {
  if (own.size === 0) {
    const hint = "Put a wrong version of at least one replaced file into it.";
    throw written.error(`${written.value} has no ${listOf(replace, "or")}`, hint);
  }
  if (plainFiles(own).every(([path, { bytes }]) => bytesAt(right, path)?.equals(bytes))) {
    const hint =
      "No test could catch it. Plant a bug in it, or add the file with its bug to `replace`.";
    const files = listOf([...own.keys()]);
    throw written.error(`${written.value} has the same ${files} as the right folder`, hint);
  }
}

// Otherwise a file's permissions could tell the versions apart.
function withModesOf(right: FileTree, own: FileTree): FileTree {
  return new Map(
    plainFiles(own).map(([path, file]) => {
      const model = right.get(path);
      return [path, model?.kind === "file" ? { ...model, bytes: file.bytes } : file];
    }),
  );
}

// The instructor's tests would stand in for the student's, and earn everyone full marks.
function refuseTests(patterns: Located<string>[], right: FileTree, replace: string[]): void {
  for (const pattern of patterns) {
    const taken = [...selectFiles(right, [pattern.value]).keys()];
    const test = taken.find((path) => looksLikeTest(path) && !replace.includes(path));
    if (!test) continue;
    throw pattern.error(
      `"${pattern.value}" also takes ${test}, which would replace the student's test`,
      "Name only the code under test. If that file is a part of it, add its name to `replace`.",
    );
  }
}
