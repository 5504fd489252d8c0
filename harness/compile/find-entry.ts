import { posix } from "node:path";
import { languageOf } from "../languages/languages.ts";
import { isSideFile } from "../languages/sources.ts";
import type { PresetProgram } from "../model/assignment.ts";
import { bytesAt } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { showName } from "../submission/entry-path.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { isGlob, matcherFor } from "../submission/patterns.ts";
import { cleanText } from "../support/clean-text.ts";
import { count, firstFew, listOf } from "../support/text.ts";

export type FoundEntry = { status: "found"; path: string } | { status: "none"; finding: Finding };

const mainFunction = /\bmain\s*\(|__main__/;
const startsProgram =
  /\b(?:Command|Command::new|ProcessBuilder|exec\w*|spawn\w*|system|[Pp]open|run|call|check_\w+)\s*\(\s*\[?\s*["'`]\.\/([^\s"'`]+)/g;

/** The file that a program starts from. A glob looks among the student's own files alone. */
export function findEntry(program: PresetProgram, prepared: PreparedFiles): FoundEntry {
  const found = findByPatterns(program, prepared);
  if (found.status === "none" || !startsItself(found.path, program, prepared)) return found;
  // It stands before the real program, which the student builds under that name by hand.
  const name = program.name.toLowerCase();
  const real = [...prepared.own].filter((path) => {
    const names = [stemOf(path), posix.basename(posix.dirname(path)).toLowerCase()];
    if (!names.includes(name) || languageOf(path) !== languageOf(found.path)) return false;
    return hasMain(path, prepared) && !startsItself(path, program, prepared);
  });
  const [path = found.path, other] = likeliest(real);
  return other ? found : { status: "found", path };
}

/** Whether the source at `path` runs ./NAME, which is what it is itself built as. */
export function startsItself(path: string, { name }: PresetProgram, files: PreparedFiles): boolean {
  if (!files.own.has(path)) return false;
  return [...textOf(path, files).matchAll(startsProgram)].some(([, started]) => started === name);
}

/** Where a file of this name lies: in its place, or else in a project's folders, such as src/. */
export function locate(name: string, prepared: PreparedFiles): string | undefined {
  const [path, other] = prepared.sources.has(name) ? [name] : inFolders(name, prepared);
  return other ? undefined : path;
}

/** The files that a name or a glob means, in its place or else in a project's folders. */
export function locateAll(pattern: string, prepared: PreparedFiles): string[] {
  const inItsPlace = inPlace(pattern, prepared);
  return inItsPlace.length > 0 ? withoutSideFiles(inItsPlace) : inFolders(pattern, prepared);
}

function findByPatterns(program: PresetProgram, prepared: PreparedFiles): FoundEntry {
  for (const look of [inPlace, inFolders]) {
    for (const [at, pattern] of program.entry.entries()) {
      const paths = look(pattern, prepared);
      if (paths.length === 0) continue;
      const later = (): string[] => program.entry.slice(at + 1).flatMap((p) => look(p, prepared));
      if (!isHelperOf(paths, later, program, prepared))
        return chooseAmong(paths, program, prepared);
    }
  }
  return { status: "none", finding: explainMissing(program.entry, prepared.handedIn) };
}

function inPlace(pattern: string, { sources, own }: PreparedFiles): string[] {
  if (sources.has(pattern)) return [pattern];
  if (!isGlob(pattern)) return [];
  return [...own]
    .filter(matcherFor([pattern]))
    .filter((path) => sources.has(path))
    .sort();
}

function inFolders(pattern: string, { sources, own }: PreparedFiles): string[] {
  const fits = isGlob(pattern)
    ? matcherFor([`**/${pattern}`])
    : (path: string): boolean => path.endsWith(`/${pattern}`);
  const isInstalled = (path: string): boolean => /(^|\/)(node_modules|vendor)\//.test(path);
  const paths = [...own].filter((path) => fits(path) && sources.has(path) && !isInstalled(path));
  return isGlob(pattern) ? withoutSideFiles(paths).sort() : likeliest(paths);
}

/** A compiled file without `main` gives way to a later entry in its language that has one. */
function isHelperOf(
  paths: string[],
  later: () => string[],
  { c }: PresetProgram,
  files: PreparedFiles,
): boolean {
  const [first = ""] = paths;
  if (c.driver.size > 0 || !languageOf(first)?.needsMain) return false;
  const isProgram = (path: string): boolean =>
    languageOf(path) === languageOf(first) && hasMain(path, files);
  return !paths.some(isProgram) && later().some(isProgram);
}

function chooseAmong(paths: string[], { name }: PresetProgram, files: PreparedFiles): FoundEntry {
  const tests: ((path: string) => boolean)[] = [
    () => true,
    (path) => stemOf(path) === name.toLowerCase(),
    (path) => stemOf(path) === "main",
    (path) => hasMain(path, files),
  ];
  for (const fits of tests) {
    const [path, other] = paths.filter(fits);
    if (path && !other) return { status: "found", path };
  }
  const shown = firstFew(paths.map(showName), 5, (rest) => count(rest, "more file"));
  const finding: Finding = {
    kind: "missing-file",
    message: `It is not clear which file is the program: there are ${listOf(shown)}.`,
    hint:
      new Set(paths.map(stemOf)).size === 1
        ? "Hand in only one of them."
        : `Name the one that starts it main${posix.extname(paths[0] ?? "")}.`,
  };
  return { status: "none", finding };
}

/** Of several files of one name, those that are nearest to the top, and not tests or copies. */
function likeliest(paths: string[]): string[] {
  const candidates = withoutSideFiles(paths);
  const depthOf = (path: string): number => path.split("/").length;
  const least = Math.min(...candidates.map(depthOf));
  return candidates.filter((path) => depthOf(path) === least).sort();
}

// A Java package may be called "test" or "example", so such folders are only a last choice.
function withoutSideFiles(paths: string[]): string[] {
  const filters = [
    (path: string): boolean => !isSideFile(path),
    (path: string): boolean => /(^|\/)src\/main\//.test(path),
  ];
  return filters.map((keep) => paths.filter(keep)).find(({ length }) => length > 0) ?? paths;
}

function hasMain(path: string, files: PreparedFiles): boolean {
  return mainFunction.test(textOf(path, files));
}

function textOf(path: string, { sources }: PreparedFiles): string {
  return cleanText(bytesAt(sources, path) ?? Buffer.alloc(0)).toString();
}

function stemOf(path: string): string {
  return posix.parse(path).name.toLowerCase();
}
