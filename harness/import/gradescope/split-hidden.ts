// A program can read every file of its case. So visible cases get the files without the hidden tests.
import { posix } from "node:path";
import { frameworks } from "../../checks/tests/frameworks.ts";
import {
  bytesAt,
  type Entry,
  type FileTree,
  fileEntry,
  filterTree,
  plainFiles,
} from "../../model/files.ts";
import { hasWord } from "../../support/text.ts";
import { textAt } from "./autograder.ts";
import type { ScoredTest } from "./scored-tests.ts";

export interface Split {
  visible: FileTree;
  hidden: FileTree;
  /** The hidden tests that are still in `visible`. */
  exposed: ScoredTest[];
}

const hiddenCopyMark = "\n# This is the copy for the hidden cases.\n";

export function splitHidden(files: FileTree, tests: readonly ScoredTest[]): Split {
  const visibleTests = tests.filter(({ isVisible }) => isVisible);
  const hiddenTests = tests.filter(({ isVisible }) => !isVisible);
  const code = new Map(
    [...files.keys()].filter((path) => path.endsWith(".py")).map((p) => [p, textAt(files, p)]),
  );
  const isImported = (file: string): boolean =>
    [...code].some(([path, text]) => path !== file && hasWord(text, posix.basename(file, ".py")));
  /** The files that only these tests need. */
  const onlyFor = (some: readonly ScoredTest[], others: readonly ScoredTest[]): string[] =>
    [...new Set(some.map(({ file }) => file))].filter(
      (file) => !others.some((test) => test.file === file) && !isImported(file),
    );
  const hiddenFiles = onlyFor(hiddenTests, visibleTests);
  const visible = new Map(filterTree(files, (path) => !hiddenFiles.includes(path)));
  const isRemovable = ({ definition, label }: ScoredTest): boolean => {
    const use = new RegExp(`\\.${label.replace(/.*\./, "")}\\b`, "u");
    const isShared = visibleTests.some(
      (test) => JSON.stringify(test.definition) === JSON.stringify(definition),
    );
    return !isShared && ![...code.values()].some((text) => use.test(text));
  };
  const exposed = hiddenTests.filter((test) => {
    const { definition } = test;
    if (!definition) return visible.has(test.file);
    if (!visible.has(definition.file)) return false;
    if (!isRemovable(test)) return true;
    visible.set(definition.file, withoutLines(bytesAt(visible, definition.file), definition));
    return false;
  });
  const leavesNothing = visibleTests.filter(({ leaves }) => !leaves);
  const needed = tests.filter((test) => !leavesNothing.includes(test));
  const visibleFiles = onlyFor(leavesNothing, needed);
  const hidden = new Map(filterTree(files, (path) => !visibleFiles.includes(path)));
  // `verify` and `export` take a file of tests that both kinds of case have for a leak.
  for (const [path, { bytes }] of exposed.length === 0 ? plainFiles(hidden) : []) {
    if (bytes === bytesAt(visible, path) && frameworks.unittest.holdsTests(path, `${bytes}`))
      hidden.set(path, fileEntry(Buffer.concat([bytes, Buffer.from(hiddenCopyMark)])));
  }
  return { visible, hidden, exposed };
}

/** The other lines keep their numbers. */
function withoutLines(
  bytes: Buffer | undefined,
  { first, last, indent }: NonNullable<ScoredTest["definition"]>,
): Entry {
  const lines = (bytes?.toString("latin1") ?? "").split("\n");
  lines.fill("", first - 1, last)[first - 1] = `${indent}pass`;
  return fileEntry(Buffer.from(lines.join("\n"), "latin1"));
}
