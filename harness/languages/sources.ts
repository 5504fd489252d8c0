import { posix } from "node:path";
import { type FileTree, parentsOf, plainFiles } from "../model/files.ts";
import type { BuildContext } from "../model/language.ts";
import { cleanText } from "../support/clean-text.ts";

/** The entry, and then the further sources that the assignment names. */
export function namedSources({ entry, program }: BuildContext): string[] {
  return [...new Set([entry, ...program.sources])];
}

/** The other files with one of these extensions in the entry's folder. */
export function siblingSources(context: BuildContext, extensions: readonly string[]): string[] {
  const named = namedSources(context);
  return [...context.files.keys()]
    .filter((path) => posix.dirname(path) === posix.dirname(context.entry))
    .filter((path) => hasExtension(path, extensions) && !named.includes(path))
    .sort();
}

/** Whether a file lies among tests, output, old copies or others' code, and `main` does not. */
export function isSideFile(path: string, main = ""): boolean {
  const shared = parentsOf(main);
  return parentsOf(path).some(
    (folder) => !shared.includes(folder) && sideFolder.test(posix.basename(folder)),
  );
}

const sideFolder =
  /^(tests?|__tests__|target|build|out|dist|old|backups?|examples?|node_modules|vendor|site-packages|\..*)$/i;

/** `files`, with the sources among them in UTF-8 with "\n" line ends, however they were saved. */
export function withCleanSources(files: FileTree, extensions: readonly string[]): FileTree {
  return rewritten(files, (path) => hasExtension(path, extensions), cleanText);
}

/** `files`, with new content in the plain files that `picks` accepts. */
export function rewritten(
  files: FileTree,
  picks: (path: string, bytes: Buffer) => boolean,
  change: (bytes: Buffer) => Buffer,
): FileTree {
  const picked = plainFiles(files).filter(([path, { bytes }]) => picks(path, bytes));
  const changed = picked.map(
    ([path, file]) => [path, { ...file, bytes: change(file.bytes) }] as const,
  );
  return new Map([...files, ...changed]);
}

/** latin1 maps each byte to itself, so text in any encoding survives. */
export function replacedIn(bytes: Buffer, pattern: RegExp, replacement: string): Buffer {
  return Buffer.from(bytes.toString("latin1").replace(pattern, replacement), "latin1");
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  return extensions.includes(posix.extname(path));
}

/** A path that no tool takes for an option, or for a file of options. */
export function asArgument(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}
