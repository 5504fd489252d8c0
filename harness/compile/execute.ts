import { shownText } from "../compare/terminal/shown-text.ts";
import { runtimeSettings, runtimesOfCommand } from "../languages/runtimes.ts";
import type { Command, ComparedRun, Run } from "../model/assignment.ts";
import { argvOf, wordsOf } from "../model/commands.ts";
import type { Execution, RunRequest } from "../model/execution.ts";
import { type ExpectedExit, namedCodes } from "../model/exit.ts";
import type { Runtime } from "../model/language.ts";
import { KB } from "../model/limits.ts";
import type { Built } from "./builds.ts";
import { repeatStep } from "./execute-steps.ts";
import { withQuickStart } from "./quick-start.ts";

/** What is added to one run. `prefix` stands before its command. */
export type Launch = Pick<RunRequest, "collect" | "env" | "conversation"> & { prefix?: string[] };

/** Runs a built program once. A step is run among the other steps of its case. */
export function execute(
  run: Run & Pick<ComparedRun, "sequence">,
  built: Built,
  extra: Launch = {},
): Promise<Execution> {
  const runtimes = runtimesOf(built, run.run);
  const request = requestFor(run, built, extra, runtimes);
  const { sequence } = run;
  if (sequence) {
    const all = sequence.steps.map((step) => requestFor(step, built));
    return repeatStep(built.workspace, sequence, all.with(sequence.index, request));
  }
  const start = request.command.slice(0, request.command.length - run.input.args.length);
  const running = built.workspace.run(
    built.isTimed ? request : withQuickStart(request, start, built.files, runtimes),
  );
  return request.conversation?.over === "terminal" ? running.then(withPlainErrors) : running;
}

export function requestFor(
  { run, limits, env, input }: Run,
  built: Built,
  extra: Launch = {},
  runtimes: readonly Runtime[] = runtimesOf(built, run),
): RunRequest {
  const runtime = runtimeSettings(runtimes, limits);
  const conversation =
    extra.conversation ?? (input.dialogue && { over: "terminal", replies: input.dialogue.typed });
  return {
    command: [...(extra.prefix ?? []), ...(run ? argvOf(run) : built.command), ...input.args],
    limits,
    env: { ...runtime.env, ...built.env, ...env, ...extra.env },
    ...(conversation ? { conversation } : { stdin: input.stdin }),
    tools: runtime.tools,
    files: input.files,
    collect: extra.collect,
  };
}

// On a terminal, sanitizers and runtimes colour their reports, which we read. A report comes last.
function withPlainErrors(execution: Execution): Execution {
  return { ...execution, stderr: shownText(execution.stderr.subarray(-256 * KB)) };
}

/** What a run may start. A preset's language says it, and with `run` the words and files suggest it. */
export function runtimesOf({ language, files }: Built, run: Command | undefined): Runtime[] {
  if (!run) return language?.runtime ? [language.runtime] : [];
  return runtimesOfCommand(wordsOf(run), files);
}

// A shell reports a program that crashed as 128 plus the signal's number.
const crashCodes: Record<number, string> = {
  132: "SIGILL",
  134: "SIGABRT",
  136: "SIGFPE",
  139: "SIGSEGV",
};

// These fail a case that names its codes in any event, but `nonzero` and `any` would accept them.
const signalCodes: Record<number, string> = {
  ...crashCodes,
  133: "SIGTRAP",
  135: "SIGBUS",
  137: "SIGKILL",
  141: "SIGPIPE",
  142: "SIGALRM",
  143: "SIGTERM",
  153: "SIGXFSZ",
  159: "SIGSYS",
};

export function withShellSignal(
  execution: Execution,
  expected: ExpectedExit | undefined,
): Execution {
  const { ending } = execution;
  const codes = typeof expected === "string" ? signalCodes : crashCodes;
  const signal =
    ending.kind === "exited" && !namedCodes(expected).includes(ending.code) && codes[ending.code];
  return signal ? { ...execution, ending: { kind: "signalled", signal } } : execution;
}
