import { withLastLines } from "../../compare/evidence.ts";
import { execute } from "../../compile/execute.ts";
import { lacksIn } from "../../compile/lacks.ts";
import type { Input } from "../../model/assignment.ts";
import { followedBy } from "../../model/credit.ts";
import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { hook } from "../c/hook.ts";
import type { Watch } from "./hook.ts";
import { changedScript, laterScripts } from "./instructors-scripts.ts";
import { judgeExecution } from "./judge-execution.ts";
import { expectationFor, type Outcome, type Subject, type Trial, usageOf } from "./subject.ts";

export async function judgeInput(subject: Subject, input: Input): Promise<Trial> {
  const { expect } = subject.task;
  if (input.call || subject.built.runner || expect?.results || expect?.arguments) {
    return (await import("./calls/judge-call.ts")).judgeCall(subject, input);
  }
  return { input, ...(await hook.judge(subject, (watch) => runOnce(subject, input, watch))) };
}

async function runOnce(subject: Subject, input: Input, { before, after }: Watch): Promise<Outcome> {
  const { task, built, context } = subject;
  const { prefix, env, logs } = before;
  const expected = await expectationFor(subject, input);
  const names = Object.keys(expected?.files ?? {});
  const scripts = laterScripts(task.run, input, built.files, context.builds.prepared.provided);
  const wantsChanges =
    task.compare.mode === "checker" && !task.compare.program && names.length === 0;
  const collect = wantsChanges ? "changes" : [...names, ...logs, ...scripts.keys()];
  const execution = await execute({ ...task, input }, built, { prefix, env, collect });
  const judgeOutput = async (): Promise<Finding | undefined> =>
    followedBy(await judgeExecution(subject, input, expected, withoutLogs(execution, logs)), () =>
      changedScript(scripts, execution, wantsChanges),
    );
  const found = await after(execution, judgeOutput);
  return {
    finding: found && { ...withLastLines(found, execution), lacks: lacksIn(execution) },
    ...usageOf([execution]),
  };
}

function withoutLogs(execution: Execution, logs: string[]): Execution {
  if (logs.length === 0) return execution;
  return { ...execution, files: filterTree(execution.files, (path) => !logs.includes(path)) };
}
