import { posix } from "node:path";
import { buildFailure } from "../../../compile/build-step.ts";
import { shellLine, withAsset } from "../../../languages/builds.ts";
import { notebookSource } from "../../../languages/python/notebook/notebook-source.ts";
import { isNotebook } from "../../../languages/python/notebook/read-cells.ts";
import { checkSyntax, pythonEnv } from "../../../languages/python/python.ts";
import { withCleanSources } from "../../../languages/sources.ts";
import { succeeded } from "../../../model/execution.ts";
import {
  bytesAt,
  type FileTree,
  filterTree,
  graderFolder,
  overlay,
  plainFiles,
  treeOf,
} from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { explainMissing } from "../../../submission/explain-missing.ts";
import type { Suite, SuiteSetup, UnbuiltSuite } from "../framework.ts";
import { runWithRunner } from "../runner-protocol.ts";
import { isPython, type ModulePlan, planModules } from "./modules.ts";

const runner = ["tests", "imports", "report", "failures", "assertions", "gradescope", "setup"];
const planPath = `${graderFolder}/tests-plan.json`;

// In the order in which pytest looks for them, each with the section that makes it count.
const settingsFiles = Object.entries({
  "pytest.ini": "",
  ".pytest.ini": "",
  "pyproject.toml": "[tool.pytest",
  "tox.ini": "[pytest]",
  "setup.cfg": "[tool:pytest]",
});

export async function buildPythonSuite(given: SuiteSetup): Promise<Suite> {
  const setup = { ...given, prepared: withNotebookModules(given.prepared) };
  const { task, prepared } = setup;
  const tests = task.testFiles;
  const modules = planModules(setup, tests);
  const { roots, links, preferred } = modules;
  const sources = withCleanSources(withoutStandIns(setup, roots), [".py"]);
  const plan = {
    ...{ framework: task.framework, tests, roots, preferred },
    own: [...prepared.own].filter((path) => sources.has(path)),
    settings: settingsFileOf(prepared.provided, tests),
    namingAutograder: namingAutograder(prepared.provided),
    flags: task.flags,
    runDisabled: task.runDisabled,
    cpuSeconds: task.run.limits.time / 1000,
    wallSeconds: task.run.limits.wall / 1000,
  };
  const files = withRunner(
    task.framework,
    overlay(overlay(sources, links), treeOf({ [planPath]: JSON.stringify(plan) })),
  );
  const command = ["python3", `${graderFolder}/casegrade_tests.py`];
  return {
    status: "built",
    canSelect: true,
    run: (selection) => runWithRunner(setup, files, { command, env: pythonEnv }, selection),
    whyNonePassed: () => whyNonePassed(setup, sources, modules),
    byHand: (test) => shellLine(["python3", "-m", ...byHand(task.framework, test)]),
  };
}

export function withRunner(framework: string, files: FileTree): FileTree {
  return [...runner, framework].reduce(
    (tree, name) => withAsset(tree, `casegrade_${name}.py`),
    files,
  );
}

/** The text files that name Gradescope's folder. The runner points them at one of its own. */
export function namingAutograder(files: FileTree): string[] {
  return plainFiles(files)
    .filter(([, { bytes }]) => bytes.includes("/autograder") && !bytes.includes(0))
    .map(([path]) => path);
}

/** Beside each notebook, a module of its name, so that tests can import it. */
function withNotebookModules(prepared: PreparedFiles): PreparedFiles {
  const { sources, own } = prepared;
  const modules = [...own].filter(isNotebook).flatMap((path) => {
    const [name, bytes] = [path.replace(/ipynb$/, "py"), bytesAt(sources, path)];
    if (!bytes || sources.has(name)) return [];
    const notebook = notebookSource(path, bytes);
    if ("module" in notebook) return [[name, notebook.module]];
    return [[name, `raise ImportError(${JSON.stringify(`${path} ${notebook.problem}`)})\n`]];
  });
  const made = treeOf(Object.fromEntries(modules));
  return { ...prepared, sources: overlay(sources, made), own: new Set([...own, ...made.keys()]) };
}

/** Without the student's files that pytest would obey, or that would be imported for the instructor's. */
function withoutStandIns({ prepared }: SuiteSetup, roots: string[]): FileTree {
  const { sources, provided, own } = prepared;
  const namesOf = (path: string): string[] =>
    roots.flatMap(
      (root) => /^(\w+)(\.py|\/__init__\.py)$/.exec(posix.relative(root, path))?.[1] ?? [],
    );
  const taken = new Set([...provided.keys()].filter(isPython).flatMap(namesOf));
  taken.delete("__init__");
  const standsIn = (path: string): boolean =>
    posix.basename(path) === "conftest.py" || namesOf(path).some((name) => taken.has(name));
  return filterTree(sources, (path) => !own.has(path) || !isPython(path) || !standsIn(path));
}

function settingsFileOf(provided: FileTree, [test = ""]: string[]): string | undefined {
  return [posix.dirname(test), "."]
    .flatMap((folder) => settingsFiles.map(([name, mark]) => [posix.join(folder, name), mark]))
    .find(([path = "", mark = ""]) => bytesAt(provided, path)?.includes(mark))?.[0];
}

/** Asked outside the tests' process, so that the answer can hold nothing of them. */
async function whyNonePassed(
  { task, prepared, right, toolbox }: SuiteSetup,
  sources: FileTree,
  { imported }: ModulePlan,
): Promise<UnbuiltSuite | undefined> {
  const isImported = (path: string): boolean =>
    isPython(path) && imported.includes(posix.basename(path, ".py"));
  const used = [...prepared.own].filter((path) => isImported(path) && sources.has(path));
  const absent = [...prepared.missing, ...(right?.own ?? [])]
    .filter(isImported)
    .find((path) => !used.some((each) => posix.basename(each) === posix.basename(path)));
  if (absent)
    return {
      status: "unbuilt",
      finding: explainMissing([absent], prepared.handedIn),
      isPublic: true,
    };
  const { buildLimits } = task.run.program;
  const own = filterTree(sources, (path) => used.includes(path));
  const step = await toolbox.under(buildLimits).step(own, { command: checkSyntax(used) });
  if (succeeded(step)) return undefined;
  const finding = buildFailure(
    step,
    buildLimits,
    shellLine(["python3", "-m", "py_compile", ...used]),
  );
  return { status: "unbuilt", finding, isPublic: true };
}

function byHand(framework: string, test: string): string[] {
  if (framework === "pytest") return ["pytest", test];
  return ["unittest", test.replace(".py::", "::").replace(/::|\//g, ".")];
}
