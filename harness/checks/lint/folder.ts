// The folder that a linter is shown.
import { posix } from "node:path";
import { sourceExtensions } from "../../languages/c/compiler.ts";
import { withDirectivesIgnored } from "../../languages/c/directives.ts";
import { hasExtension, replacedIn } from "../../languages/sources.ts";
import { type Entry, type FileTree, fileEntry, overlay, parentsOf } from "../../model/files.ts";
import type { ChosenFiles } from "./choose-files.ts";
import type { Linter } from "./linters.ts";

export interface LintFolder {
  files: FileTree;
  /** For each of the student's files in it, its path in the submission. */
  origins: ReadonlyMap<string, string>;
}

export function folderFor(chosen: ChosenFiles, linters: readonly Linter[]): LintFolder {
  const { checked, beside, provided, named } = chosen;
  const files = new Map<string, Entry>();
  const origins = new Map<string, string>();
  const isTaken = (path: string): boolean =>
    [files, checked, beside, provided].some((each) => each.has(path));
  const isInstructors = (path: string): boolean =>
    named.some((name) => name === path || parentsOf(name).includes(path));
  const renamed = (path: string, rename: (name: string) => string): string => {
    const steps = [...parentsOf(path), path];
    const names = steps.map((step) =>
      (isInstructors(step) ? String : rename)(posix.basename(step)),
    );
    let alias = names.join("/");
    while (alias !== path && isTaken(alias)) alias = alias.replace(/[^/]*$/, "x$&");
    return alias;
  };
  const unskipped = (name: string): string =>
    linters.some(({ skips }) => skips?.test(name)) ? disguised(name) : name;
  for (const [path, bytes] of [...checked, ...beside]) {
    const shown = renamed(path, plainName);
    // A copy, as the file may be imported by its real name.
    const copy = checked.has(path) ? renamed(path, (name) => unskipped(plainName(name))) : shown;
    for (const each of [shown, copy]) {
      files.set(each, fileEntry(path.endsWith(".go") ? withoutLineComments(bytes) : bytes));
      origins.set(each, path);
    }
  }
  // clang-format reads only the layout, which this would change.
  const compiles = linters.some(({ readsWholeProgram }) => readsWholeProgram);
  const isC = (path: string): boolean => compiles && hasExtension(path, sourceExtensions);
  return { files: overlay(withDirectivesIgnored(files, isC), provided), origins };
}

/** A name that no shell splits, no linter takes for an option, and no line of output hides in. */
function plainName(name: string): string {
  return name.replace(/^[-+@]/, "x$&").replace(/[^\p{L}\p{N}_.+$-]/gu, "_");
}

function disguised(name: string): string {
  const { name: stem, ext } = posix.parse(name);
  return ext === ".egg" ? `x${name}x` : `x${stem}x${ext}`;
}

// With one, findings would be reported in another file, such as a provided one.
function withoutLineComments(bytes: Buffer): Buffer {
  return replacedIn(bytes, /(^\/\/|\/\*)line (?=.*:\d)/gm, "$1 line ");
}
