import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { isWithin } from "../../host/paths.ts";
import type { Assignment, WrittenPath } from "../../model/assignment.ts";
import {
  type Entry,
  type FileEntry,
  type FileTree,
  fileEntry,
  isExecutable,
} from "../../model/files.ts";
import type { ReferenceDescription } from "../../model/reference.ts";
import { UsageError } from "../../support/errors.ts";
import { rightSampleFiles } from "../blame/right-solution.ts";

export interface PackedAssignment {
  files: FileTree;
  /** The YAML file's path within `files`. */
  yamlPath: string;
}

/**
 * All that grading needs, in its own layout, so that it loads and grades the same wherever it is
 * unpacked.
 */
export function packAssignment(
  assignment: Assignment,
  description: ReferenceDescription | undefined,
): PackedAssignment {
  const folder = dirname(assignment.file);
  const written = assignment.writtenPaths;
  for (const each of written) requireTravels(each);
  const modules = modulesOf(assignment, description);
  // It tells the machine's failures from the student's, so it must be wherever grading happens.
  const sample = rightSampleFiles(assignment).flatMap(({ paths }) => paths);
  const paths = [
    ...new Set([assignment.file, ...assignment.dataFiles, ...modules.keys(), ...sample]),
  ];
  const root = commonFolder([
    // The folder's own name is the assignment's, unless it has a `name`.
    dirname(folder),
    ...paths.map(dirname),
    ...written.map(({ path }) => highestReached(folder, path)),
    ...foldersReachedBy(modules),
  ]);
  const folders = written
    .filter(({ isOfMachine }) => !isOfMachine)
    .map(({ path }) => resolve(folder, path))
    .filter((path) => statSync(path).isDirectory());
  const emptyFolders = folders.filter((path) => !paths.some((each) => isWithin(each, path)));
  const files = new Map<string, Entry>([
    ...paths
      .sort()
      .map((path): [string, Entry] => [relative(root, path), modules.get(path) ?? entryAt(path)]),
    ...emptyFolders.map((path): [string, Entry] => [relative(root, path), { kind: "folder" }]),
  ]);
  return { files, yamlPath: relative(root, assignment.file) };
}

// A `readable` folder belongs to the machine and stays there, so for it the rule is the reverse.
function requireTravels({ isOfMachine, path, place }: WrittenPath): void {
  const isFixed = isAbsolute(path) || path.startsWith("~/");
  if (isOfMachine && !isFixed) {
    const hint = "Write its absolute path on the machine that grades, or use `provide`.";
    throw new UsageError(`the folder ${path} does not travel with the assignment`, { place, hint });
  }
  if (!isOfMachine && isFixed) {
    const hint = "Write a path that is relative to this file.";
    throw new UsageError(`the path ${path} cannot travel to another machine`, { place, hint });
  }
}

/** The reference, the checkers and all that they read, by the paths at which they are packed. */
function modulesOf(
  { reference, checkerFiles }: Assignment,
  description: ReferenceDescription | undefined,
): Map<string, FileEntry> {
  const files = description?.files ?? [];
  return new Map([
    ...(reference?.kind === "module"
      ? moduleFiles(reference.path, files)
      : files.map((path) => [path, entryAt(path)] as const)),
    ...[...checkerFiles].flatMap(([name, path]) => [
      ...moduleFiles(path, description?.checkerFiles?.get(name) ?? []),
    ]),
  ]);
}

/** A module and the `files` that it reads, by the absolute paths at which they are packed. */
export function moduleFiles(module: string, files: readonly string[]): Map<string, FileEntry> {
  // Imports lie beside the real file, which is elsewhere when the module is behind a link.
  const real = realpathSync(module);
  const packedAt = (path: string): string =>
    path === real ? module : resolve(dirname(module), relative(dirname(real), path));
  const modules = new Map([real, ...files].map((path) => [packedAt(path), entryAt(path)]));
  for (const [file, { bytes }] of modules) {
    const fixed = files.find((path) => [..."\"'`"].some((quote) => bytes.includes(quote + path)));
    if (!fixed) continue;
    throw new UsageError(`the path ${fixed} cannot travel to another machine`, {
      place: { file },
      hint: "Name it relative to the module that reads it.",
    });
  }
  return modules;
}

/** The folders that must be packed around these modules, for their relative paths to work. */
export function foldersReachedBy(modules: ReadonlyMap<string, FileEntry>): string[] {
  return [...modules].map(([path, { bytes }]) => highestReached(dirname(path), bytes.toString()));
}

// "../../cases/sum/a.txt" leaves its folder and comes back, so the names on the way must be kept.
function highestReached(folder: string, text: string): string {
  const climbs = text.match(/(?<![.\w])\.\.(\/\.\.)*(?![.\w])/g) ?? [];
  return resolve(
    folder,
    climbs.reduce((longest, each) => (each.length > longest.length ? each : longest), ""),
  );
}

export function commonFolder(folders: readonly string[]): string {
  return folders.reduce((common, folder) => {
    let shared = common;
    while (!isWithin(folder, shared)) shared = dirname(shared);
    return shared;
  });
}

function entryAt(path: string): FileEntry {
  return fileEntry(readFileSync(path), isExecutable(statSync(path).mode));
}
