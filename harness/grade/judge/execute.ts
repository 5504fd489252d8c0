import { memoryCheckLaunch } from "../../languages/probe/memory-check.ts";
import type { Run } from "../../model/assignment.ts";
import type { Execution, RunRequest } from "../../model/execution.ts";
import type { Built } from "../build/builds.ts";
import { argvOf } from "../commands.ts";

/** Runs a built program once. `findLines: false` spares the sanitizer its slowest work. */
export function execute(
  { run, limits, env, input }: Run,
  built: Built,
  extra: Pick<RunRequest, "collect" | "env"> & { findLines?: boolean } = {},
): Promise<Execution> {
  const launch = memoryCheckLaunch(built.memoryCheck, extra.findLines);
  return built.workspace.run({
    command: [...launch.prefix, ...(run ? argvOf(run) : built.command), ...input.args],
    limits,
    env: { ...built.env, ...launch.env, ...env, ...extra.env },
    stdin: input.stdin,
    files: input.files,
    collect: extra.collect,
  });
}
