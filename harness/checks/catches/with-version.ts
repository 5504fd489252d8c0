import { posix } from "node:path";
import { type FileTree, filterTree, overlay } from "../../model/files.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { shadowingNamesOf } from "../../prepare/shadowing-names.ts";
import { matcherFor } from "../../submission/patterns.ts";
import { looksLikeTest } from "./read-versions.ts";

// What `make` would take for up to date, or a tool would load, in place of a source of this name.
const madeFromSource = ".o .obj .a .so .s .i .d .jar .class .rlib".split(" ");

/** The submission with `version` in place of the student's own code under test. */
export function withVersion(
  prepared: PreparedFiles,
  version: FileTree,
  replace: readonly string[],
): PreparedFiles {
  const dropped = new Set([...standIns(prepared, version), ...ownCode(prepared, version, replace)]);
  // From `sources`, so that even a case with no build finds nothing that the student compiled.
  const files = overlay(
    filterTree(prepared.sources, (path) => !dropped.has(path)),
    version,
  );
  const isKept = (path: string): boolean => files.has(path) && !version.has(path);
  return {
    ...prepared,
    files,
    sources: files,
    // As provided files, they win wherever a build has the choice, and no build may change them.
    provided: overlay(prepared.provided, version),
    // As the student's own, they are found by an entry's glob, and watched by the memory checks.
    own: new Set([...[...prepared.own].filter(isKept), ...version.keys()]),
    unasked: new Set([...prepared.unasked].filter(isKept)),
    leftOvers: prepared.leftOvers.filter(isKept),
    missing: prepared.missing.filter((path) => !version.has(path)),
  };
}

/** The student's files that a tool would take in place of the version's. */
function standIns({ own }: PreparedFiles, version: FileTree): string[] {
  const names = new Set(
    [...version.keys()].flatMap((path) => {
      const { dir, name } = posix.parse(path);
      const made = madeFromSource.map((ending) => posix.join(dir, name + ending));
      return [...shadowingNamesOf(path), ...made];
    }),
  );
  return [...own].filter((path) => names.has(path) || /\.py[co]$/.test(path));
}

/**
 * The student's further files that `replace` covers, which could clash with the version's. A glob
 * that covers their tests too does not say which files are code under test, so then all of them stay.
 */
function ownCode(
  { own, unasked }: PreparedFiles,
  version: FileTree,
  replace: readonly string[],
): string[] {
  const covered = [...own].filter(matcherFor(replace)).filter((path) => !version.has(path));
  return covered.some((path) => looksLikeTest(path) || !unasked.has(path)) ? [] : covered;
}
