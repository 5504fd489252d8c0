// The steps that run pytest or unittest, as `tests` cases.
import { posix } from "node:path";
import { frameworks } from "../../checks/tests/frameworks.ts";
import { bytesAt, type FileTree, filterTree } from "../../model/files.ts";
import { simpleCommandsIn } from "../../model/shell-script.ts";
import type { Unlisted } from "../ask-python.ts";
import type { Listing, ListTests } from "../list-tests.ts";

export interface TestCommand {
  mode: "pytest" | "unittest";
  args: string[];
}

export interface FoundTests {
  names: string[];
  /** The repository's files that are the instructor's. */
  files: FileTree;
  uncounted: string[];
  absent: string[];
}

// Any other option may need a plug-in, or change what passes.
const plainOption =
  /^(-[vqsxbf]+|-r\w+|-[kmpst]|--(verbose|quiet|exitfirst|failfast|buffer|no-header|disable-warnings)|--(tb|color|maxfail|capture)=\w+)$/;
const settingsFile = /^(pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$/;
const testFolder = /^(.*\/)?(tests?|testing|unit_?tests?)\//i;

/** A command that does nothing but start one of the two frameworks. */
export function testCommandOf(command: string): TestCommand | undefined {
  const [only] = simpleCommandsIn(command);
  if (!only || /[\n;&|<>$`*\\(]|^\w+=|^(timeout|env) /.test(command)) return undefined;
  const words = [only.program, ...only.args];
  const isModule = /^python[\d.]*$/.test(only.program) && words[1] === "-m";
  const [tool, ...args] = words.slice(isModule ? 2 : 0);
  if (args.some((arg) => arg.startsWith("-") && !plainOption.test(arg))) return undefined;
  if (tool === "unittest" && isModule) return { mode: "unittest", args };
  return /^(pytest(-3)?|py\.test)$/.test(`${tool}`) && !args.includes("-p")
    ? { mode: "pytest", args }
    : undefined;
}

/** The python grader names every *_test.py. If there is none, pytest looks for tests itself. */
export function pythonGraderCommand(repository: FileTree): TestCommand {
  const args = [...repository.keys()].filter((path) => path.endsWith("_test.py")).sort();
  return { mode: "pytest", args };
}

export async function findTests(
  command: TestCommand,
  repository: FileTree,
  listTests: ListTests,
): Promise<FoundTests | Unlisted> {
  const holdsTests = (path: string): boolean =>
    frameworks[command.mode].holdsTests(path, `${bytesAt(repository, path)}`);
  let listing: Listing | Unlisted = await listTests(repository, command);
  if ("problem" in listing) {
    // Starter code need not load, nor define what the tests import.
    const isKept = (path: string): boolean =>
      !path.endsWith(".py") || holdsTests(path) || isSupport(path) || testFolder.test(path);
    const alone = await listTests(filterTree(repository, isKept), command);
    if ("problem" in alone) return alone;
    listing = { ...alone, absent: alone.absent.filter((name) => !hasModule(repository, name)) };
  }
  const counted = listing.tests.filter(({ uncounted }) => !uncounted);
  const fileOf = (name: string | null): string => name?.split("::")[0] ?? "";
  const lost = counted.find(({ name }) => !holdsTests(fileOf(name)));
  if (lost) return { problem: `${lost.label} is not in a file that casegrade takes for tests` };
  if (counted.length === 0) return { problem: `${command.mode} finds no test in the repository` };
  const paths = new Set(counted.map(({ name }) => fileOf(name)));
  const folders = [...paths].flatMap((path) => testFolder.exec(path)?.[0] ?? []);
  const files = filterTree(
    repository,
    (path) => paths.has(path) || isSupport(path) || folders.some((at) => path.startsWith(at)),
  );
  return {
    names: [...new Set(counted.map(({ name }) => `${name}`))],
    files,
    uncounted: listing.tests.filter(({ uncounted }) => uncounted).map(({ label }) => label),
    absent: listing.absent,
  };
}

function isSupport(path: string): boolean {
  return posix.basename(path) === "conftest.py" || settingsFile.test(path);
}

function hasModule(files: FileTree, name: string): boolean {
  return [...files.keys()].some((path) => path.replace(/\.py$/, "").split("/").includes(name));
}
