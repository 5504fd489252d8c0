// Which tests a Python suite has. Only loading it can tell, as tests are inherited and made in loops.

import { namingAutograder, withRunner } from "../checks/tests/python/build.ts";
import { type FileTree, graderFolder, overlay, treeOf } from "../model/files.ts";
import type { AskPython, Unlisted } from "./ask-python.ts";
import { readImportAsset } from "./assets.ts";

export interface ListRequest {
  /** `script` starts a file that gives its tests to Gradescope's runner. */
  mode: "script" | "unittest" | "pytest";
  args: string[];
  /** The student's files, which are not there. */
  own?: string[];
  setup?: string;
}

/** With pytest, only `name`, `label` and `uncounted` are known. */
export interface ListedTest {
  /** As `tests` knows it. Null if loading its file does not give this test. */
  name: string | null;
  /** What follows the file's name, where the whole script is loaded as one file of tests. */
  nameInScript: string;
  label: string;
  /** Why it never earns anything. */
  uncounted: string | null;
  description: string | null;
  /** Text if it is no number. */
  weight: number | string;
  number: string | null;
  visibility: string | null;
  tags: string[];
  /** If it has `set_score`, the constants that it gives to that. */
  scores: number[] | null;
  /** Whether an outer decorator hides the score from Gradescope's runner. */
  losesScore: boolean;
  /** Its lines, unless it is generated. */
  definition: { file: string; first: number; last: number; indent: string } | null;
  /** What it seems to leave for later tests. */
  leaves: "program" | "state" | null;
}

export interface Listing {
  tests: ListedTest[];
  /** The modules that the suite imports, and that are neither in it nor installed. */
  absent: string[];
  /** The default that the runner was given. */
  visibility?: string | null;
  /** The runner's options that change scores. */
  options?: string[];
}

export type ListTests = (files: FileTree, request: ListRequest) => Promise<Listing | Unlisted>;

const scripts = ["list_tests.py", "list_facts.py", "list_placeholders.py"];
const absentModule = "import list_placeholders\nlist_placeholders.fill(globals())\n";

export function testLister(askPython: AskPython): ListTests {
  return (files, request) =>
    askPython<Listing>(withLister(files, request), [`${graderFolder}/list_tests.py`]);
}

function withLister(files: FileTree, { own = [], ...request }: ListRequest): FileTree {
  const written = { ...request, own, namingAutograder: namingAutograder(files) };
  const added = Object.fromEntries([
    ...own.map((path) => [path, path.endsWith(".py") ? absentModule : ""]),
    ...scripts.map((name) => [`${graderFolder}/${name}`, readImportAsset(name)]),
    [`${graderFolder}/request.json`, JSON.stringify(written)],
  ]);
  return withRunner("unittest", withRunner("pytest", overlay(files, treeOf(added))));
}
