import type { Built } from "../../compile/builds.ts";
import { execute, withShellSignal } from "../../compile/execute.ts";
import { executeCall } from "../../compile/execute-call.ts";
import { languageOf, languagesOf } from "../../languages/languages.ts";
import type { ComparedRun, Input, Run } from "../../model/assignment.ts";
import {
  type CallResult,
  type CallStep,
  keepingTags,
  type Value,
  valuesIn,
} from "../../model/call.ts";
import type { CallReport } from "../../model/call-report.ts";
import type { Execution } from "../../model/execution.ts";
import { messagesOf } from "../../model/expectations.ts";
import { formatLimit, type Limits } from "../../model/limits.ts";
import type { Answer } from "../../model/reference.ts";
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
  const run = programRunOf(reference, input);
  return soundEnd(reference, await execute(run, reference.built, { collect: "changes" }));
}

export function programRunOf(reference: BuiltReference, input: Input): Run {
  return runOf(reference, { ...input, args: [...reference.plan.args, ...input.args] });
}

/** Throws unless the way in which the reference ended can be an answer. */
export function soundEnd(
  reference: BuiltReference,
  reported: Execution,
): Execution & { exit: number } {
  const { plan, task } = reference;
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
): Promise<Answer> {
  const { built, failure } = reference;
  const dialect = built.language?.calls;
  if (!dialect) throw failure("is in a language that cannot answer calls", true);
  if (!dialect.keyword && steps.some(({ kwargs }) => kwargs?.length))
    throw failure("is in a language without keyword arguments", true);
  const { execution, report } = await executeCall(
    runOf(reference, { ...input, call: steps }),
    built,
    dialect,
  );
  exitCodeOf(execution, reference);
  if (!report) throw failure(`ended before the call had a result${said(execution)}`);
  const result = resultOf(report, steps, reference);
  const where = `left in an argument of ${steps.at(-1)?.name}`;
  const left = report.arguments?.map((value) => asAnswer(value, where, reference));
  return { exit: 0, result, ...(left && { arguments: left }) };
}

function resultOf(report: CallReport, steps: CallStep[], reference: BuiltReference): CallResult {
  const { built, task, failure } = reference;
  const { outcome, step, loadError } = report;
  const name = steps[step]?.name;
  if (outcome.kind === "returned")
    return { kind: "returns", value: asAnswer(outcome.value, `returned from ${name}`, reference) };
  if (loadError) throw failure(`did not load: ${loadError.classes[0]}: ${loadError.message}`);
  if (outcome.kind === "missing") throw failure(`does not define ${name}`, true);
  if (outcome.kind === "arity" || outcome.kind === "keyword" || outcome.kind === "signature")
    throw failure(`takes other arguments in ${name}`);
  const { classes, message } = outcome.error;
  if (outcome.kind === "aborted" || classes.some((each) => mistakes.test(each))) {
    throw failure(`crashed in ${name}: ${classes[0]}: ${message}`);
  }
  const entries = task.program.kind === "preset" ? task.program.entry : [];
  // The classes of errors differ from one language to the next.
  const isShared = entries.every((entry) => languageOf(entry)?.calls === built.language?.calls);
  return {
    kind: "raises",
    error: isShared ? classes[0] : undefined,
    step: step < steps.length - 1 ? step : undefined,
    // Students word their errors as they like. Where a case expects a message, `verify` compares it.
    message: messagesOf(task.expect).length > 0 ? (outcome.error.given ?? message) : undefined,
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
  if (ending.kind === "waiting") return 0;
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

// That the reference chose a tuple or an array does not show that the assignment asks for one.
function asAnswer(value: Value, did: string, { failure }: BuiltReference): Value {
  if (valuesIn(value).some(({ type }) => type === "other"))
    throw failure(`${did} an object that no other value can equal`);
  return keepingTags(value, (tag) => tag === "set");
}

function said({ stderr }: Execution): string {
  return stderr.length > 0 ? `:\n${excerpt(stderr, 2000).trimEnd()}` : "";
}
