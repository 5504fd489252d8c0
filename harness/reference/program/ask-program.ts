import type { Built } from "../../compile/builds.ts";
import { execute, withShellSignal } from "../../compile/execute.ts";
import { executeCall } from "../../compile/execute-call.ts";
import { languageOf, languagesOf } from "../../languages/languages.ts";
import type { ComparedRun, Input, Run } from "../../model/assignment.ts";
import type { CallResult, CallStep, Value } from "../../model/call.ts";
import type { Execution } from "../../model/execution.ts";
import { formatLimit, type Limits } from "../../model/limits.ts";
import { excerpt } from "../../support/text.ts";
import type { Plan } from "./plan.ts";

/** The reference, built for one case. */
export interface BuiltReference {
  plan: Plan;
  built: Built;
  task: ComparedRun;
  limits: Limits;
  /** The error that says what the reference did. A gap is something that it does not define. */
  failure(what: string, isGap?: boolean): Error;
}

/** Runs the reference to an end that can be an answer. */
export async function runProgram(
  reference: BuiltReference,
  input: Input,
): Promise<Execution & { exit: number }> {
  const { plan, built, task } = reference;
  const run = runOf(reference, { ...input, args: [...plan.args, ...input.args] });
  const reported = await execute(run, built, { collect: "changes" });
  const isScript = plan.run?.kind === "script";
  const execution = isScript ? withShellSignal(reported, task.expect?.exit) : reported;
  const exit = exitCodeOf(execution, reference);
  const stderr = execution.stderr.toString();
  const couldNotStart = isScript && (exit === 126 || exit === 127);
  if (couldNotStart || (exit !== 0 && holdsTrace(stderr, plan))) {
    throw reference.failure(`crashed${said(execution)}`);
  }
  return { ...execution, exit };
}

// No assignment asks for one of these, so they are mistakes of the reference's own.
const mistakes =
  /^(NameError|ReferenceError|SyntaxError|ImportError|LoadError|RecursionError|SystemStackError|StackOverflowError|MemoryError|NoMemoryError)$/;

export async function playCall(
  reference: BuiltReference,
  input: Input,
  steps: CallStep[],
): Promise<CallResult> {
  const { built, failure } = reference;
  const dialect = built.language?.calls;
  if (!dialect) throw failure("is in a language that cannot answer calls", true);
  const { execution, report } = await executeCall(
    runOf(reference, { ...input, call: steps }),
    built,
    dialect,
  );
  exitCodeOf(execution, reference);
  if (!report) throw failure(`ended before the call had a result${said(execution)}`);
  const { outcome, step, loadError } = report;
  const name = steps[step]?.name;
  if (outcome.kind === "returned") {
    if (isWritable(outcome.value)) return { kind: "returns", value: outcome.value };
    throw failure(`returned from ${name} an object that no other value can equal`);
  }
  if (loadError) throw failure(`did not load: ${loadError.classes[0]}: ${loadError.message}`);
  if (outcome.kind === "missing") throw failure(`does not define ${name}`, true);
  if (outcome.kind === "arity" || outcome.kind === "keyword" || outcome.kind === "signature")
    throw failure(`takes other arguments in ${name}`);
  const { classes, message } = outcome.error;
  if (outcome.kind === "aborted" || classes.some((each) => mistakes.test(each))) {
    throw failure(`crashed in ${name}: ${classes[0]}: ${message}`);
  }
  const entries = reference.task.program.kind === "preset" ? reference.task.program.entry : [];
  // The classes of errors differ from one language to the next.
  const isShared = entries.every((entry) => languageOf(entry)?.calls === dialect);
  return {
    kind: "raises",
    error: isShared ? classes[0] : undefined,
    step: step < steps.length - 1 ? step : undefined,
  };
}

function runOf({ plan, task, limits }: BuiltReference, input: Input): Run {
  return { program: plan.program, run: plan.run, limits, env: task.env, input };
}

function exitCodeOf(execution: Execution, { limits, failure }: BuiltReference): number {
  const { ending, reached } = execution;
  const limit = ending.kind === "limit" ? ending.limit : reached[0];
  if (limit) throw failure(`reached its ${limit} limit of ${formatLimit(limits, limit)}`);
  if (ending.kind === "exited") return ending.code;
  throw failure(
    ending.kind === "signalled"
      ? `crashed with ${ending.signal}${said(execution)}`
      : "could not be started by the case's `run`",
  );
}

// An uncaught exception or a panic ends with a plain exit code. Only its trace tells it apart.
function holdsTrace(stderr: string, { files, provided }: Plan): boolean {
  const isOwn = (file: string): boolean => files.has(file) || provided.has(file);
  return languagesOf([...files.keys(), ...provided.keys()]).some(
    (language) => language.readTrace(stderr, isOwn).length || language.ranOutOfMemory?.(stderr),
  );
}

function isWritable(value: Value): boolean {
  if (value.type === "list") return value.items.every(isWritable);
  return value.type === "map" ? value.entries.flat().every(isWritable) : value.type !== "other";
}

function said({ stderr }: Execution): string {
  return stderr.length > 0 ? `:\n${excerpt(stderr, 2000).trimEnd()}` : "";
}
