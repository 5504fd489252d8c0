import { posix } from "node:path";
import { distance } from "fastest-levenshtein";
import type { FileTree } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import { count, firstFew, listOf } from "../support/text.ts";
import { isArchiveName } from "./archives/archive-kind.ts";
import { showName } from "./entry-path.ts";
import { isCompiled } from "./is-compiled.ts";
import { isGlob, matcherFor } from "./patterns.ts";

const { basename, dirname, extname } = posix;
const filesListed = 8;

/** Ways in which a file's name goes wrong, the most telling first. Both names are in lower case. */
const typos: ((found: string, wanted: string) => boolean)[] = [
  (found, wanted) => found === wanted,
  // An editor or a browser added to it: "maze.c.txt", "maze (1).c", "maze copy.c", "maze-2.c".
  (found, wanted) => found.startsWith(`${wanted}.`) && !isArchiveName(found),
  (found, wanted) => withoutCopyMark(found) === wanted,
  (found, wanted) =>
    stemOf(found) === stemOf(wanted) && /^\.(txt|rtf|cc|cpp)$/.test(extname(found)),
  // One letter is off. A digit is no typo: "part1.c" is another file than "part2.c".
  (found, wanted) =>
    wanted.length > 5 &&
    extname(found) === extname(wanted) &&
    found.replace(/\D/g, "") === wanted.replace(/\D/g, "") &&
    distance(found, wanted) === 1,
];

/** Says that none of the alternatives in `wanted` is there, what is instead, and what to do. */
export function explainMissing(wanted: readonly string[], files: FileTree): Finding {
  const paths = [...files.keys()];
  const isWanted = matcherFor(wanted);
  const [compiled] =
    [...files].find(([path, entry]) => isWanted(path) && isCompiled(path, entry)) ?? [];
  if (compiled) {
    return {
      kind: "missing-file",
      message: `${showName(compiled)} is a compiled file, and not source code.`,
      hint: "Hand in the text that you wrote. A compiler's -o option may have written over it.",
    };
  }
  const missing =
    wanted.length > 1 ? `None of ${listOf(wanted, "or")} was found.` : `${wanted[0]} is missing.`;
  const near = nearMiss(wanted, paths);
  if (near) {
    const message = `${missing} Found ${showName(near.found)} instead.`;
    return { kind: "missing-file", message, hint: adviceOn(near.found, near.name) };
  }
  const archive = paths.find(isArchiveName);
  return {
    kind: "missing-file",
    message: `${missing} ${listingOf(paths)}`,
    hint: archive
      ? `${showName(archive)} is not opened inside a submission. Hand in the files that it holds.`
      : wanted.some(isGlob)
        ? "Hand in a file whose name fits."
        : `Hand in ${wanted.length > 1 ? "one of them" : "that file"}, under exactly that name.`,
  };
}

export function nearMiss(
  wanted: readonly string[],
  paths: readonly string[],
): { found: string; name: string } | undefined {
  const shallowFirst = paths.toSorted((a, b) => a.split("/").length - b.split("/").length);
  for (const isTypo of typos) {
    for (const name of wanted) {
      const own = basename(name).toLowerCase();
      const resembles = isGlob(own)
        ? matcherFor([own])
        : (other: string): boolean => isTypo(other, own);
      const found = shallowFirst.find(
        (path) => path !== name && resembles(basename(path).toLowerCase().normalize()),
      );
      if (found) return { found, name };
    }
  }
  return undefined;
}

function adviceOn(found: string, name: string): string {
  if (isGlob(name)) return `Move or rename it so that it matches ${name}.`;
  if (found.toLowerCase() === name.toLowerCase()) {
    return `Rename it to ${name}: upper and lower case differ.`;
  }
  if (dirname(found) === dirname(name)) return `Rename it to ${name}.`;
  const place = dirname(name) === "." ? "the top of the submission" : `the folder ${dirname(name)}`;
  const renaming = basename(found) === basename(name) ? "" : `, and rename it to ${basename(name)}`;
  return `Move it to ${place}${renaming}.`;
}

function listingOf(paths: readonly string[]): string {
  if (paths.length === 0) return "The submission has no files.";
  const shown = firstFew(paths.map(showName), filesListed, (rest) => count(rest, "more file"));
  return `The submission has ${listOf(shown)}.`;
}

function withoutCopyMark(name: string): string {
  const stem = stemOf(name).replace(/^copy of |([ _-]*(\(\d+\)|copy|final|v?\d+))$/g, "");
  return `${stem.trim()}${extname(name).trim()}`;
}

function stemOf(name: string): string {
  return basename(name, extname(name));
}
