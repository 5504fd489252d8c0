// Which tests a Python suite has. Only loading it can tell, as tests are inherited and made in loops.

import { namingAutograder, withRunner } from "../checks/tests/python/build.ts";
import { Toolbox } from "../compile/toolbox.ts";
import { pythonEnv } from "../languages/python/python.ts";
import { bytesAt, type FileTree, graderFolder, overlay, treeOf } from "../model/files.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { openSandbox, type SandboxOptions } from "../sandbox/open-sandbox.ts";
import { type Place, UsageError } from "../support/errors.ts";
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

export interface Unlisted {
  problem: string;
  /** Its file is relative to the suite. */
  place?: Place | null;
}

export type ListTests = (files: FileTree, request: ListRequest) => Promise<Listing | Unlisted>;

const scripts = ["list_tests.py", "list_facts.py", "list_placeholders.py"];
const answerPath = `${graderFolder}/listing.json`;
const absentModule = "import list_placeholders\nlist_placeholders.fill(globals())\n";
const limits = { ...defaultBuildLimits, time: 60_000, wall: 60_000 };

export function testLister(isolation: SandboxOptions["isolation"]): ListTests {
  return async (files, request) => {
    const { sandbox, unavailable } = await openSandbox({ jobs: 1, isolation });
    try {
      if (unavailable) {
        const cause = `listing the tests runs the suite's code, and the sandbox cannot start: ${unavailable.reason}`;
        const hint = `${unavailable.remedy} Or, if you trust the suite, give --no-sandbox.`;
        throw new UsageError(cause, { hint });
      }
      const tools = new Toolbox(sandbox).under(limits);
      await tools.requireTools(["python3"], "python3");
      const { files: left, stderr } = await tools.step(withLister(files, request), {
        command: ["python3", `${graderFolder}/list_tests.py`],
        env: pythonEnv,
        collect: [answerPath],
      });
      const answer = JSON.parse(`${bytesAt(left, answerPath) ?? '{"problem": ""}'}`);
      if (answer.problem !== "") return answer;
      const said = `${stderr}`.trim().split("\n").at(-1);
      return { problem: said || "loading them ends the process, or takes over a minute" };
    } finally {
      await sandbox.close();
    }
  };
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
