import picomatch from "picomatch/posix.js";
import { type FileTree, filterTree } from "../model/files.ts";

/** Tells whether a path is named by one of these names, folders or globs. */
export function matcherFor(patterns: readonly string[]): (path: string) => boolean {
  const plain = patterns.map((pattern) => pattern.replace(/^(\.\/)+|\/+$/g, "").normalize());
  if (plain.includes(".") || plain.includes("")) return () => true;
  const globs = plain.filter(isGlob);
  const matchesGlob =
    globs.length > 0 ? picomatch(globs, { dot: true, nonegate: true }) : undefined;
  return (path) => {
    // macOS writes an accent as a character of its own.
    const composed = path.normalize();
    const isNamed = plain.some((name) => composed === name || composed.startsWith(`${name}/`));
    return isNamed || (matchesGlob?.(composed) ?? false);
  };
}

export function isGlob(pattern: string): boolean {
  return /[*?[{]|[@+!]\(/.test(pattern);
}

/** The files that `submit` names, by name, folder or glob. Without it, all of them. */
export function selectFiles(files: FileTree, submit: readonly string[] | undefined): FileTree {
  return submit ? filterTree(files, matcherFor(submit)) : files;
}
