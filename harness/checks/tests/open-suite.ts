import { notInstalled } from "../../compile/missing-tool.ts";
import type { Toolbox } from "../../compile/toolbox.ts";
import { succeeded } from "../../model/execution.ts";
import { type FileTree, filterTree, noFiles, overlay } from "../../model/files.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { shadowingNamesOf } from "../../prepare/shadowing-names.ts";
import { getOrMake, remember } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import type { Suite, UnbuiltSuite } from "./framework.ts";
import { frameworks } from "./frameworks.ts";
import { librariesFolder, type TestsTask } from "./task.ts";

const suiteDigests = new WeakMap<TestsTask, string>();
const suites = new WeakMap<PreparedFiles, Map<string, Promise<Suite | UnbuiltSuite>>>();

/** Equal for cases that differ only in which of the tests they count. */
export function suiteDigest(task: TestsTask): string {
  return getOrMake(suiteDigests, task, () => {
    const { select, names, place, run, ...suite } = task;
    return digestOf([suite, { ...run, program: { ...run.program, place: undefined } }]);
  });
}

/** Builds the tests with one submission, once for all of the cases that share them. */
export function openSuite(
  task: TestsTask,
  work: PreparedFiles,
  right: PreparedFiles | undefined,
  toolbox: Toolbox,
): Promise<Suite | UnbuiltSuite> {
  const known = getOrMake(suites, work, () => new Map());
  return remember(known, suiteDigest(task), async () => {
    const build = await frameworks[task.framework].builder();
    const prepared = withTests(work, task);
    return build({ task, prepared, right: right && withTests(right, task), toolbox });
  });
}

/** Nothing of the student's may stand in for the case's files. */
export function withTests(prepared: PreparedFiles, { files, libraries }: TestsTask): PreparedFiles {
  const tests = overlay(libraries, files);
  const shadowing = new Set([...files.keys()].flatMap(shadowingNamesOf));
  const isKept = (path: string): boolean =>
    !prepared.own.has(path) ||
    !(tests.has(path) || shadowing.has(path) || path.startsWith(`${librariesFolder}/`));
  const over = (tree: FileTree): FileTree => overlay(filterTree(tree, isKept), tests);
  return {
    ...prepared,
    provided: overlay(prepared.provided, tests),
    files: over(prepared.files),
    sources: over(prepared.sources),
    own: new Set([...prepared.own].filter(isKept)),
    unasked: new Set([...prepared.unasked].filter(isKept)),
    leftOvers: prepared.leftOvers.filter(isKept),
  };
}

/** Throws the GraderError that says what to install, unless the framework is there. */
export async function requireFramework(task: TestsTask, toolbox: Toolbox): Promise<void> {
  const { findInstalled: command, debianPackages, findsWhatIsAbsent } = frameworks[task.framework];
  const isBrought = [...task.libraries.keys()].some((path) => path.includes(task.framework));
  if (!command || findsWhatIsAbsent || isBrought) return;
  // Not a shared step, whose failure would outlast the instructor's remedy.
  if (succeeded(await toolbox.under(task.run.program.buildLimits).step(noFiles, { command })))
    return;
  throw notInstalled(task.framework, debianPackages.join(" "));
}
