import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import { allWritten, commandValue, limitKeys } from "../../assignment/write/task-keys.ts";
import { plainFiles } from "../../model/files.ts";
import type { LintTask } from "./task.ts";

export async function forStudents(task: LintTask): Promise<LintTask[]> {
  return [task];
}

export function write(task: LintTask, { data }: WriteContext): WrittenTask {
  const { kind, run, each, checked, forbidSilencing, limits, env, given, ...rest } = task;
  allWritten(rest);
  const files = plainFiles(given).map(([path, { bytes }]) => [path, data.text(bytes)]);
  return {
    own: { lint: { run: commandValue(run), each, files: checked, forbidSilencing } },
    inherited: { buildLimits: limitKeys(limits), env, files: Object.fromEntries(files) },
  };
}
