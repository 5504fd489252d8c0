import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import { allWritten, filled, inputKeys, runKeys } from "../../assignment/write/task-keys.ts";
import type { ExportContext } from "../check-kind.ts";
import { frameworks } from "./frameworks.ts";
import { fileWithHiddenTests } from "./hidden-tests.ts";
import { requiredTests } from "./required-tests.ts";
import type { TestsTask } from "./task.ts";

/** Students have no right solution, so they get the names of the tests. */
export async function forStudents(
  task: TestsTask,
  { groups, grader }: ExportContext,
): Promise<TestsTask[] | { withheld: string }> {
  const cases = groups.flatMap((group) => group.cases);
  if (fileWithHiddenTests(task, cases)) return { withheld: "whose file also holds hidden tests" };
  return [{ ...task, select: undefined, names: await requiredTests(task, await grader()) }];
}

export function write(task: TestsTask, { data }: WriteContext): WrittenTask {
  const { kind, place, framework, files, libraries, flags, runDisabled, run, ...others } = task;
  const { testFiles, report, select, names, ...rest } = others;
  allWritten(rest);
  const librariesAt = libraries.size > 0 ? data.folder(libraries, "libraries") : undefined;
  const roots = new Set([...libraries.keys()].map((path) => path.split("/", 3).join("/")));
  const tests = {
    framework,
    files: files.size > 0 ? { file: data.folder(files, "tests"), as: ".", raw: true } : undefined,
    libraries: filled([...roots].map((root) => `${librariesAt}/${root}`)),
    flags: filled(flags),
    runDisabled: runDisabled || undefined,
    report,
    select,
    names,
  };
  const keys = runKeys(run, data);
  const { env, files: inputFiles, limits, buildLimits, memoryCheck } = keys;
  return {
    own: { ...inputKeys(run.input, data), tests },
    inherited: frameworks[framework].usesCommands
      ? keys
      : { env, files: inputFiles, limits, buildLimits, memoryCheck },
  };
}
