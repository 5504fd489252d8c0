import type { Launch } from "../../compile/execute.ts";
import { lacksIn } from "../../compile/lacks.ts";
import type { Expectation, Input } from "../../model/assignment.ts";
import { followedBy } from "../../model/credit.ts";
import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import type { Watch } from "./hook.ts";
import { changedScript, laterScripts } from "./instructors-scripts.ts";
import { type Outcome, type Subject, usageOf } from "./subject.ts";

/** What differs between a plain run, a dialogue and a run against an interactor. */
export interface Player {
  run(launch: Launch): Promise<Execution>;
  judge(execution: Execution): Promise<Finding | undefined>;
  /** Adds what the program printed to any finding, also to one of the watch's. */
  withOutput(finding: Finding, execution: Execution): Finding;
}

export async function runOnce(
  { task, built, context }: Subject,
  input: Input,
  expected: Expectation | undefined,
  { before, after }: Watch,
  player: Player,
): Promise<Outcome> {
  const { prefix, env, logs } = before;
  const names = Object.keys(expected?.files ?? {});
  const scripts = laterScripts(task.run, input, built.files, context.builds.prepared.provided);
  const wantsChanges =
    task.compare.mode === "checker" && !task.compare.program && names.length === 0;
  const collect = wantsChanges ? "changes" : [...names, ...logs, ...scripts.keys()];
  const execution = await player.run({ prefix, env, collect });
  const judgeOutput = async (): Promise<Finding | undefined> =>
    followedBy(await player.judge(withoutLogs(execution, logs)), () =>
      changedScript(scripts, execution, wantsChanges),
    );
  const found = await after(execution, judgeOutput);
  return {
    finding: found && { ...player.withOutput(found, execution), lacks: lacksIn(execution) },
    ...usageOf([execution]),
  };
}

function withoutLogs(execution: Execution, logs: string[]): Execution {
  if (logs.length === 0) return execution;
  return { ...execution, files: filterTree(execution.files, (path) => !logs.includes(path)) };
}
