import { sumOf } from "../support/collections.ts";

/**
 * Files held in memory, by relative path with "/" between folders. Parent folders are implied.
 * Submissions, provided files and the results of builds all travel in this form, so nothing that
 * a student sends is ever unpacked outside the sandbox.
 */
export type FileTree = ReadonlyMap<string, Entry>;

/** Links and empty folders come only out of builds: a submission holds plain files alone. */
export type Entry =
  FileEntry | { kind: "link"; target: string } | { kind: "folder"; mode?: number };

export interface FileEntry {
  kind: "file";
  bytes: Buffer;
  executable: boolean;
  /** Permissions that a build has set, where they are neither 644 nor 755. A folder may have them too. */
  mode?: number;
}

export const noFiles: FileTree = new Map();

/** The grader's own files inside a program's folder live under this name. */
export const graderFolder = ".casegrade";

/** What `export student --runner` puts beside the YAML file. */
export const runnerNames = { script: "run-tests.mjs", folder: "casegrade-runner" } as const;

export function fileEntry(content: Buffer | string, executable = false): FileEntry {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return { kind: "file", bytes, executable };
}

export function treeOf(contents: Readonly<Record<string, Buffer | string>>): FileTree {
  return new Map(Object.entries(contents).map(([path, content]) => [path, fileEntry(content)]));
}

export function bytesAt(tree: FileTree, path: string): Buffer | undefined {
  const entry = tree.get(path);
  return entry?.kind === "file" ? entry.bytes : undefined;
}

/** Whether the tree has a file or a folder of this name. */
export function hasPath(files: FileTree, name: string): boolean {
  return files.has(name) || [...files.keys()].some((path) => path.startsWith(`${name}/`));
}

/** The regular files of a tree, without its links and empty folders. */
export function plainFiles(tree: FileTree): [path: string, file: FileEntry][] {
  return [...tree].filter((pair): pair is [string, FileEntry] => pair[1].kind === "file");
}

export function contentsOf(tree: FileTree): Buffer[] {
  return plainFiles(tree).map(([, { bytes }]) => bytes);
}

export function totalBytes(tree: FileTree): number {
  return sumOf(contentsOf(tree), ({ length }) => length);
}

/** The same files, inside `folder`. */
export function underFolder(folder: string, tree: FileTree): FileTree {
  return new Map([...tree].map(([path, entry]) => [`${folder}/${path}`, entry]));
}

export function filterTree(
  tree: FileTree,
  keep: (path: string, entry: Entry) => boolean,
): FileTree {
  return new Map([...tree].filter(([path, entry]) => keep(path, entry)));
}

/** `top` laid over `base`. A file replaces a folder of its name, and a folder replaces a file. */
export function overlay(base: FileTree, top: FileTree): FileTree {
  if (top.size === 0) return base;
  if (base.size === 0) return top;
  const foldersOnTop = new Set([...top.keys()].flatMap(parentsOf));
  const isCovered = (path: string, { kind }: Entry): boolean =>
    (foldersOnTop.has(path) && kind !== "folder") ||
    parentsOf(path).some((parent) => (top.get(parent)?.kind ?? "folder") !== "folder");
  return new Map([...filterTree(base, (path, entry) => !isCovered(path, entry)), ...top]);
}

/** "a/b/c" gives ["a", "a/b"]. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let at = path.indexOf("/"); at !== -1; at = path.indexOf("/", at + 1)) {
    parents.push(path.slice(0, at));
  }
  return parents;
}

/** Whether `path` is a plain relative path, which cannot name anything outside its folder. */
export function staysInside(path: string): boolean {
  return (
    !path.includes("\0") &&
    path.split("/").every((part) => part !== "" && part !== "." && part !== "..")
  );
}

/** Zips and some checkouts lose the executable bit, so a file that starts with "#!" gets it back. */
export function isScript(bytes: Buffer): boolean {
  return bytes[0] === 0x23 && bytes[1] === 0x21;
}

/** Whether a file's permissions let its owner run it. */
export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}

/** The permissions that an entry gets in a program's folder. */
export function modeOf(entry: Entry): number {
  if (entry.kind === "link") return 0o777;
  return entry.mode ?? (entry.kind === "folder" || entry.executable ? 0o755 : 0o644);
}
