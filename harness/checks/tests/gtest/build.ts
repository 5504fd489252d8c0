import { notInstalled } from "../../../compile/missing-tool.ts";
import { machineError, missesDefinition, outputPath } from "../../../languages/builds.ts";
import { requireMemoryCheck, sanitizerExitCode } from "../../../languages/c/memory-check.ts";
import { succeeded } from "../../../model/execution.ts";
import { bytesAt, contentsOf, noFiles } from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import { sumOf } from "../../../support/collections.ts";
import { mapAtOnce } from "../../../support/concurrency.ts";
import { digestOf } from "../../../support/digest.ts";
import type { Suite, SuiteSetup, UnbuiltSuite } from "../framework.ts";
import type { TestsTask } from "../task.ts";
import { compileFailure, linkFailure } from "./build-errors.ts";
import {
  type Compiled,
  compile,
  compileOnce,
  compilerFor,
  optimising,
  type Unit,
} from "./compiler.ts";
import { isLibrary } from "./includes.ts";
import { link } from "./link.ts";
import { runProgram } from "./run-program.ts";
import { sortSources } from "./sources.ts";
import { runnerUnit, testUnit, unitOf } from "./units.ts";

export async function buildGtestSuite(setup: SuiteSetup): Promise<Suite | UnbuiltSuite> {
  const { task, prepared, toolbox } = setup;
  const tools = toolbox.under(task.run.program.buildLimits);
  await tools.requireTools(["g++", "gcc", "ar"], "g++");
  await requireMemoryCheck(tools, "gcc", task.run.program.c);
  const sources = sortSources(task, prepared);
  const isShared = sharedUnits(setup);
  const compileAll = (units: Unit[], ours: string[]): Promise<Compiled[]> =>
    mapAtOnce(
      units,
      toolbox.sandbox.jobs,
      (unit) => {
        const quiet = isLibrary(unit.source) ? ["-w"] : [];
        const compiler = compilerFor(unit.source, task, [...ours, ...quiet]);
        return (isShared(unit) ? compileOnce : compile)(tools, unit, compiler);
      },
      // Each source has the limits to itself, and there may be hundreds.
      (each) => !each.object && each.step.ending.kind === "limit",
    );
  const compileWork = (paths: string[]): Promise<Compiled[]> =>
    compileAll(
      paths.map((path) => unitOf(path, task, sources)),
      optimising(task),
    );
  const firstBroken = (all: Compiled[]): Promise<UnbuiltSuite> | undefined => {
    const broken = all.find((each) => "step" in each);
    return broken && compileFailure(setup, tools, sources, broken);
  };

  const work = await compileWork(sources.needed);
  const unbuiltWork = firstBroken(work);
  if (unbuiltWork) return unbuiltWork;
  const libraries = await frameworkLibraries(task, tools);
  const units = sources.tests.map((path) => testUnit(path, task, sources, prepared));
  const [runner, tests] = await Promise.all([compileRunner(task, tools), compileAll(units, [])]);
  const unbuiltTests = firstBroken(tests);
  if (unbuiltTests) return unbuiltTests;

  const linkWith = async (paths: string[]): ReturnType<typeof link> => {
    work.push(...(await compileWork(paths)));
    return link(tools, task, { whole: [runner, ...tests], work }, libraries);
  };
  let step = await linkWith(sources.likely);
  // A broken source may be a draft that nothing needs. If it is needed, nothing may stand in for it.
  if (missesDefinition(step) && sources.unlikely.length > 0 && work.every(({ object }) => object))
    step = await linkWith(sources.unlikely);
  const program = bytesAt(step.files, outputPath);
  if (!succeeded(step) || !program)
    return (missesDefinition(step) && firstBroken(work)) || linkFailure(setup, step);
  const checks = sumOf(units, (unit) => unit.checks);
  return {
    status: "built",
    canSelect: true,
    run: (selection) => runProgram(setup, { program, checks }, selection),
  };
}

/** Only these are kept: an object with one student's header in it would serve nobody else. */
function sharedUnits({ task, prepared, right }: SuiteSetup): (unit: Unit) => boolean {
  let ofRight: Set<string> | undefined;
  return (unit) => {
    if (![...unit.files.keys()].some((path) => prepared.own.has(path))) return true;
    if (!right || !task.files.has(unit.source)) return false;
    if (!ofRight) {
      const sources = sortSources(task, right);
      ofRight = new Set(
        sources.tests.map((path) => digestOf(testUnit(path, task, sources, right))),
      );
    }
    return ofRight.has(digestOf(unit));
  };
}

/** The flags for the machine's GoogleTest, unless the case brings its own. */
async function frameworkLibraries(
  { files, libraries }: TestsTask,
  tools: Tools,
): Promise<string[]> {
  if ([...libraries.keys()].some((path) => /\/(gtest-all\.cc|libgtest\.a)$/.test(path))) return [];
  if (!contentsOf(files).some((bytes) => bytes.includes("gmock/"))) return ["-lgtest"];
  const header = "gmock/internal/custom/gmock-port.h";
  const command = ["g++", "-E", "-x", "c++", "-include", header, "/dev/null"];
  if (succeeded(await tools.step(noFiles, { command }))) return ["-lgmock", "-lgtest"];
  throw notInstalled("gmock", "libgmock-dev");
}

async function compileRunner(task: TestsTask, tools: Tools): Promise<Compiled> {
  const isChecked = task.run.program.c.memoryCheck === "sanitizer";
  const ours = ["-w", ...(isChecked ? [`-DCASEGRADE_SANITIZER=${sanitizerExitCode}`] : [])];
  const runner = await compileOnce(tools, runnerUnit(task), compilerFor(".cc", task, ours));
  if (runner.object) return runner;
  if (/gtest\S*: No such file/.test(`${runner.step.stderr}`))
    throw notInstalled("gtest", "libgtest-dev");
  const hint = "Check the case's `flags`. GoogleTest 1.10 or later is needed.";
  throw machineError("GoogleTest's own headers do not compile", runner.step, hint);
}
