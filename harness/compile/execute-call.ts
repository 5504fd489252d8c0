import { readReport, readSource } from "../languages/calls/read-report.ts";
import { runnerFiles, runnerPath } from "../languages/calls/runner-files.ts";
import type { Input, Run } from "../model/assignment.ts";
import type { CallStep, Value } from "../model/call.ts";
import type { CallReport, CallSource } from "../model/call-report.ts";
import type { Execution, RunRequest } from "../model/execution.ts";
import { bytesAt, type FileTree, graderFolder, overlay, treeOf } from "../model/files.ts";
import {
  type CompiledDialect,
  type Dialect,
  type InterpretedDialect,
  isCompiled,
} from "../model/language.ts";
import { GraderError } from "../support/errors.ts";
import type { Built } from "./builds.ts";
import { execute } from "./execute.ts";

/** A runner makes this file before it loads the student's, and fills it when the call has ended. */
export const reportPath = `${graderFolder}/report.json`;
const stepsPath = `${graderFolder}/steps`;
/** A compiled language's runner writes the call there, before it runs any of the student's code. */
const sourcePath = `${graderFolder}/source.json`;

export interface MadeCall {
  execution: Execution;
  report?: CallReport;
  source?: CallSource;
}

/** What starts a runner. */
interface Start {
  command: string[];
  files: FileTree;
  stdin: Buffer;
}

/** Runs the language's runner, which loads the program's file and plays the input's steps. */
export async function executeCall(
  run: Run,
  built: Built,
  dialect: Dialect,
  collect: RunRequest["collect"] = [],
): Promise<MadeCall> {
  const { call: steps = [] } = run.input;
  const { command, files, stdin } = isCompiled(dialect)
    ? compiledStart(run.input, built, dialect)
    : interpretedStart(run.input, built, dialect);
  const execution = await execute(
    { ...run, input: { args: [], stdin, files: overlay(run.input.files, files) } },
    { ...built, command },
    { collect: collect === "changes" ? collect : [...collect, reportPath, sourcePath] },
  );
  const [report, source] = [reportPath, sourcePath].map((path) => bytesAt(execution.files, path));
  return {
    execution,
    report: report && readReport(report, steps),
    source: source && isCompiled(dialect) ? readSource(source) : undefined,
  };
}

// A static field may hold a reader of standard input, so the input is there from the start.
function compiledStart({ call = [], stdin }: Input, built: Built, dialect: CompiledDialect): Start {
  if (!built.runner)
    throw new GraderError("A call was made on a program that was not built for it.");
  const request = treeOf({ [stepsPath]: dialect.packSteps(call) });
  return { command: built.command, files: new Map([...built.runner, ...request]), stdin };
}

function interpretedStart(
  { call = [], stdin }: Input,
  built: Built,
  dialect: InterpretedDialect,
): Start {
  // As source code, the steps need no parser, which would be slow to load and could be shadowed.
  const request = treeOf({
    [stepsPath]: dialect.literal({ type: "list", items: call.map(stepAsValue) }),
    [`${graderFolder}/stdin`]: stdin,
  });
  // The build's command is an interpreter, its flags and the program's file.
  const command = built.command
    .toSpliced(-1, 0, runnerPath(dialect))
    .toSpliced(1, 0, ...dialect.flags);
  return { command, files: new Map([...runnerFiles(dialect), ...request]), stdin: Buffer.alloc(0) };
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
