// A version that does not compile is the instructor's mistake, and so a grader error. The proof
// comes from the instructor's files alone, so that no student can bring such an error about.

import { defaultCSettings } from "../../assignment/c-settings.ts";
import { Builds } from "../../compile/builds.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Program } from "../../model/assignment.ts";
import { bytesAt, type FileTree, noFiles } from "../../model/files.ts";
import { prepareFiles } from "../../prepare/prepare-files.ts";
import { getOrMake, remember } from "../../support/collections.ts";
import { GraderError } from "../../support/errors.ts";
import type { CaseContext } from "../check-kind.ts";
import { firstErrorIn } from "./failed-lines.ts";
import type { PlantedBug } from "./read-versions.ts";
import type { CatchesTask } from "./resolve.ts";
import type { Failure } from "./run-tests.ts";
import { withVersion } from "./with-version.ts";

// Where `run` compiles or imports the code itself, only its output hints at a failed build.
const mayBeCompilers = /\berror\b|(Syntax|Indentation|Tab)Error|build failed/i;
const syntaxError = /(Syntax|Indentation|Tab)Error|syntax error|error: .*\bexpected\b/;

/** By a task's version and a program, the log of its build if that failed. A class asks once. */
const logs = new WeakMap<object, Map<FileTree, Map<unknown, Promise<string | undefined>>>>();

/** Alone, a file may lack the flags of a Makefile. So its error must be one that the tests met too. */
export async function requireRightBuilds(
  task: CatchesTask,
  { output }: Failure,
  context: CaseContext,
): Promise<void> {
  if (!syntaxError.test(output)) return;
  for (const path of task.right.keys()) {
    const error = await errorAlone(path, task.right, task, context);
    if (error && syntaxError.test(error) && output.includes(error))
      throw doesNotBuild(`The right ${path} in ${task.rightFolder.name}`, error);
  }
}

/** `failure` is that of tests which pass with the right files. */
export async function requireWrongBuilds(
  task: CatchesTask,
  { name, files }: PlantedBug,
  failure: Failure | undefined,
  context: CaseContext,
): Promise<void> {
  if (!failure || (failure.stage === "run" && !mayBeCompilers.test(failure.output))) return;
  const subject = `The planted bug ${name}`;
  for (const path of files.keys()) {
    if (bytesAt(files, path) === bytesAt(task.right, path) && failure.stage === "run") continue;
    const error = await errorAlone(path, files, task, context);
    const isNew =
      task.right.has(path) && error && !(await errorAlone(path, task.right, task, context));
    if (isNew) throw doesNotBuild(subject, error);
  }
  if (failure.stage === "run") return;
  const { program } = task.test;
  const withOwnTests = (version: FileTree): Promise<string | undefined> =>
    buildLog(program, program, version, task, context);
  const log = await withOwnTests(files);
  if (log && !(await withOwnTests(task.right)))
    throw doesNotBuild(`With the tests in ${task.rightFolder.name}, the planted bug ${name}`, log);
}

function doesNotBuild(subject: string, log: string): GraderError {
  const hint = "Every version must build, and offer all that a test may use.";
  return new GraderError(`${subject} does not build.\n${log}`, { hint });
}

/** The first error from building one file of a version with its language's preset. */
async function errorAlone(
  path: string,
  version: FileTree,
  task: CatchesTask,
  context: CaseContext,
): Promise<string | undefined> {
  const tools = languageOf(path)?.tools;
  const { sandbox, assignment } = context.grader;
  if (!tools || (await Promise.all(tools.map((tool) => sandbox.hasTool(tool)))).includes(false))
    return undefined;
  const { program } = task.test;
  const { memoryCheck, forbidCalls } = defaultCSettings;
  const alone: Program = {
    flags: [],
    place: { file: assignment.file },
    ...program,
    kind: "preset",
    name: "alone",
    entry: [path],
    sources: [],
    c: { memoryCheck, forbidCalls, driver: noFiles, secret: noFiles, probed: false },
  };
  return firstErrorIn((await buildLog(path, alone, version, task, context)) ?? "");
}

/** Builds a version among the other files of the right folder. `key` stands for the program. */
function buildLog(
  key: unknown,
  program: Program,
  version: FileTree,
  { rightFolder, replace }: CatchesTask,
  { grader }: CaseContext,
): Promise<string | undefined> {
  const ofVersions = getOrMake(logs, grader, () => new Map());
  const known = getOrMake(ofVersions, version, () => new Map());
  return remember(known, key, async () => {
    const prepared = prepareFiles(grader.assignment, { files: rightFolder.files, notices: [] });
    const builds = new Builds(grader.toolbox.inSecret(), withVersion(prepared, version, replace));
    try {
      const built = await builds.get(program);
      return built.status === "unbuilt" ? built.finding.message : undefined;
    } finally {
      await builds.close();
    }
  });
}
