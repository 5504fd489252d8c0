import { type FileTree, parentsOf } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { isGlob, matcherFor } from "./patterns.ts";

/** Removes the folders that only wrap the work, as far as the expected files call for. */
export function tidySubmission(
  { files, notices }: Submission,
  expected: readonly string[],
): Submission {
  const paths = [...files.keys()];
  const wrappers = wrappersOf(paths);
  if (wrappers.length === 1) return { files, notices };
  const patterns = expected.map((pattern) => pattern.replace(/^(\.\/)+/, ""));
  const fits = wrappers.map((wrapper) =>
    fitOf(
      paths.map((path) => path.slice(wrapper.length)),
      patterns,
    ),
  );
  const best = Math.max(...fits);
  // With nothing to go by, the innermost folder is the likeliest.
  const wrapper = wrappers[best > 0 ? fits.indexOf(best) : wrappers.length - 1] ?? "";
  const inner: FileTree = new Map(
    [...files].map(([path, entry]) => [path.slice(wrapper.length), entry]),
  );
  return { files: inner, notices };
}

/** The prefixes that all paths share, the shortest first: "", "hw/", "hw/src/". */
function wrappersOf(paths: readonly string[]): string[] {
  const [first = ""] = paths;
  const folders = parentsOf(first).map((folder) => `${folder}/`);
  return ["", ...folders.filter((folder) => paths.every((path) => path.startsWith(folder)))];
}

/**
 * How well these paths suit the assignment. One expected file outweighs any number of folders:
 * "maze" may be the program that is to be built, and the student's wrapping folder as well.
 */
function fitOf(paths: readonly string[], patterns: readonly string[]): number {
  // A glob that matches at any depth says nothing about where the top is.
  const anchored = patterns.filter((pattern) => !pattern.startsWith("**"));
  const files = anchored.filter((pattern) =>
    isGlob(pattern)
      ? paths.some(matcherFor([pattern]))
      : paths.some((path) => path.normalize() === pattern.normalize()),
  );
  const hasFolder = anchored.some((pattern) => paths[0]?.startsWith(`${pattern.split("/")[0]}/`));
  return files.length + (hasFolder && files.length === 0 ? 0.5 : 0);
}
