// What is compiled for one submission: the tests, our runner, and the student's sources.
import { withAsset } from "../../../languages/builds.ts";
import { bareCode } from "../../../languages/c/directives.ts";
import { bytesAt, fileEntry, graderFolder } from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import type { TestsTask } from "../task.ts";
import { failingChecks, withAssertionsKept, withChecks } from "./assertions.ts";
import type { Unit } from "./compiler.ts";
import { includeFinder } from "./includes.ts";
import { linkable, type Sources } from "./sources.ts";

export function unitOf(source: string, task: TestsTask, sources: Sources): Unit {
  const { files, flags } = sources.includedBy(source);
  return { source, flags, files: linkable(files, task, sources.files) };
}

export function testUnit(
  source: string,
  task: TestsTask,
  sources: Sources,
  { own }: PreparedFiles,
): Unit & { checks: number } {
  const { files: included, flags } = sources.includedBy(source);
  const files = new Map(linkable(withAssertionsKept(included, own), task, sources.files));
  const text = bytesAt(files, source) ?? Buffer.of();
  const checks = task.testFiles.includes(source) ? failingChecks(bareCode(`${text}`)) : [];
  if (checks.length > 0) files.set(source, fileEntry(withChecks(text, checks)));
  return { source, flags, files, checks: checks.length };
}

export function runnerUnit({ libraries }: TestsTask): Unit {
  const [name, source] = ["casegrade_gtest.cc", `${graderFolder}/casegrade_gtest.cc`];
  return { source, ...includeFinder(withAsset(libraries, name), new Set())(source) };
}
