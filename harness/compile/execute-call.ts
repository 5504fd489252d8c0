import { withAsset } from "../languages/builds.ts";
import { readReport } from "../languages/calls/read-report.ts";
import type { Run } from "../model/assignment.ts";
import type { CallStep, Value } from "../model/call.ts";
import type { CallReport } from "../model/call-report.ts";
import type { Execution, RunRequest } from "../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, noFiles, overlay, treeOf } from "../model/files.ts";
import type { Dialect } from "../model/language.ts";
import { getOrMake } from "../support/collections.ts";
import type { Built } from "./builds.ts";
import { execute } from "./execute.ts";

/** A runner makes this file before it loads the student's, and fills it when the call has ended. */
export const reportPath = `${graderFolder}/report.json`;

const runners = new Map<Dialect, FileTree>();

/** Runs the language's runner, which loads the program's file and plays the input's steps. */
export async function executeCall(
  run: Run,
  built: Built,
  dialect: Dialect,
  collect: RunRequest["collect"] = [],
): Promise<{ execution: Execution; report?: CallReport }> {
  const { stdin, files, call: steps = [] } = run.input;
  const runner = getOrMake(runners, dialect, () => withAsset(noFiles, dialect.runner));
  // As source code, the steps need no parser, which would be slow to load and could be shadowed.
  const request = treeOf({
    [`${graderFolder}/steps`]: dialect.literal({ type: "list", items: steps.map(stepAsValue) }),
    [`${graderFolder}/stdin`]: stdin,
  });
  // The build's command is an interpreter, its flags and the program's file.
  const command = built.command
    .toSpliced(-1, 0, `${graderFolder}/${dialect.runner}`)
    .toSpliced(1, 0, ...dialect.flags);
  const input = {
    args: [],
    stdin: Buffer.alloc(0),
    files: overlay(files, new Map([...runner, ...request])),
  };
  const execution = await execute(
    { ...run, input },
    { ...built, command },
    { collect: collect === "changes" ? collect : [...collect, reportPath] },
  );
  const written = bytesAt(execution.files, reportPath);
  return { execution, report: written && readReport(written, steps) };
}

/** [kind, name, arguments, the object's name or "", keyword arguments, whether to report arguments] */
function stepAsValue(step: CallStep): Value {
  const text = (value = ""): Value => ({ type: "string", value });
  const object = step.kind === "new" ? step.as : step.kind === "method" ? step.on : undefined;
  const args: Value = { type: "list", items: step.args };
  const kwargs: Value = {
    type: "map",
    entries: (step.kwargs ?? []).map(([name, value]) => [text(name), value]),
  };
  const isChecked: Value = { type: "boolean", value: step.checkArguments ?? false };
  const items = [text(step.kind), text(step.name), args, text(object), kwargs, isChecked];
  return { type: "list", items };
}
