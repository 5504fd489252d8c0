// A submission's files, made fit to be linked with tests, and the part that each source plays.
import { posix } from "node:path";
import { sourceExtensions } from "../../../languages/c/compiler.ts";
import { bareCode, largestSource } from "../../../languages/c/directives.ts";
import { hasExtension, isSideFile, withCleanSources } from "../../../languages/sources.ts";
import { bytesAt, type FileTree, fileEntry, plainFiles } from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import { sha256 } from "../../../support/digest.ts";
import type { TestsTask } from "../task.ts";
import { type Included, includeFinder, isLibrary } from "./includes.ts";

export interface Sources {
  files: FileTree;
  includedBy(source: string): Included;
  /** The instructor's, which are always linked. */
  tests: string[];
  /** What the tests are plainly about: it must compile. */
  needed: string[];
  /** Linked as far as something needs them. `unlikely` ones are compiled only if a name is missing. */
  likely: string[];
  unlikely: string[];
}

const mostSources = 200;
// Many students hand in a copy of the framework.
const ofFramework = /(^|\/)(g(test|mock)|google(test|mock))(\/|(-\w+|_main)?\.(h|cc)$)/;

export function isSource(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|C)$/.test(path);
}

export function sortSources(task: TestsTask, prepared: PreparedFiles): Sources {
  const isKept = (path: string, { length }: Buffer): boolean =>
    isLibrary(path) ||
    task.testFiles.includes(path) ||
    (!ofFramework.test(path) && length <= largestSource);
  const kept = plainFiles(prepared.sources).filter(([path, { bytes }]) => isKept(path, bytes));
  const files = withCleanSources(new Map(kept), sourceExtensions);
  const includedBy = includeFinder(files, prepared.own);
  const all = [...files.keys()].filter(isSource).sort(byCodeUnits);
  const includedIn = (sources: string[]): Set<string> =>
    new Set(
      sources.flatMap((path) => [...includedBy(path).files.keys()].filter((each) => each !== path)),
    );

  const given = all.filter((path) => task.files.has(path));
  const inTests = includedIn(given);
  const framework = all.filter((path) => isLibrary(path) && /\/g(test|mock)-all\.cc$/.test(path));
  const stems = new Set([...inTests].map(stemOf));
  const rank = (path: string): number =>
    (isLibrary(path) ? 4 : 0) + (isSideFile(path) ? 2 : 0) + (prepared.unasked.has(path) ? 1 : 0);
  const others = all
    .filter((path) => !task.files.has(path) && !(isLibrary(path) && ofFramework.test(path)))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, mostSources);
  const included = new Set([...inTests, ...includedIn(others)]);
  const alone = others.filter((path) => !included.has(path) && rank(path) < 2);
  const isProgram = (path: string): boolean =>
    hasMain(files, path) ||
    /^\s*#\s*include\s*["<].*(gtest|gmock|catch|doctest)/m.test(`${bytesAt(files, path)}`);
  const needed = alone.filter(
    (path, at) =>
      stems.has(stemOf(path)) && alone.findIndex((each) => stemOf(each) === stemOf(path)) === at,
  );
  const likely = alone.filter((path) => !needed.includes(path) && !isProgram(path));
  return {
    files,
    includedBy,
    tests: [...given.filter((path) => !inTests.has(path)), ...framework],
    needed,
    likely,
    unlikely: others.filter((path) => !needed.includes(path) && !likely.includes(path)),
  };
}

/** The files of one source, in which only the tests' `main` keeps its name, and C's names are C's. */
export function linkable(files: FileTree, task: TestsTask, all: FileTree): FileTree {
  const sources = [...all.keys()].filter(isSource);
  const isOfC = (header: string): boolean => {
    const mates = sources.filter(
      (path) => stemOf(path) === stemOf(header) && !task.files.has(path),
    );
    const isGuarded = bytesAt(files, header)?.includes("__cplusplus");
    return (
      header.endsWith(".h") &&
      !isGuarded &&
      mates.length > 0 &&
      mates.every((path) => path.endsWith(".c"))
    );
  };
  return new Map(
    plainFiles(files).map(([path, entry]) => {
      const isTheirs =
        !task.files.has(path) && !isLibrary(path) && hasExtension(path, sourceExtensions);
      const [before, after] = !isTheirs
        ? []
        : hasMain(files, path)
          ? aroundMain(path)
          : isOfC(path)
            ? aroundC
            : [];
      if (!before) return [path, entry];
      const parts = [
        Buffer.from(`${before}\n#line 1\n`),
        entry.bytes,
        Buffer.from(`\n\n${after}\n`),
      ];
      return [path, fileEntry(Buffer.concat(parts))];
    }),
  );
}

const aroundC = ['#ifdef __cplusplus\nextern "C" {\n#endif', "#ifdef __cplusplus\n}\n#endif"];

// A test that includes the file may rename `main` itself. Only `main` may leave out its `return`.
function aroundMain(path: string): string[] {
  const name = `casegrade_main_${sha256(path).slice(0, 8)}`;
  const allowed = ["return-type", "missing-declarations"].map(
    (warning) => `#pragma GCC diagnostic warning "-W${warning}"`,
  );
  return [
    `#pragma push_macro("main")\n#ifndef main\n#define main ${name}\n#endif\n${allowed.join("\n")}`,
    '#pragma pop_macro("main")',
  ];
}

function hasMain(files: FileTree, path: string): boolean {
  const bytes = bytesAt(files, path);
  return bytes?.includes("main") === true && /\bmain\s*\(/.test(bareCode(bytes.toString("latin1")));
}

function stemOf(path: string): string {
  return posix.parse(path).name.toLowerCase();
}
