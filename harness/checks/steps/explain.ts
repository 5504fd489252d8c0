import { lastLinesOf } from "../../compare/evidence.ts";
import type { Step } from "../../model/assignment.ts";
import { causeKey } from "../../model/causes.ts";
import { commandLine } from "../../model/commands.ts";
import type { StepExecution } from "../../model/execution.ts";
import { noFiles } from "../../model/files.ts";
import type { CasePart, Verdict } from "../../model/report.ts";
import { excerpt, firstLine, shellQuote } from "../../support/text.ts";
import { explainFailure } from "../run/explain/explain-failure.ts";
import { reproduceCommand } from "../run/explain/reproduce.ts";
import type { Subject } from "../run/subject.ts";
import type { Failure } from "./blame.ts";
import type { Attempt } from "./run-steps.ts";

const [commandWidth, shownInputBytes, longestReproduce] = [50, 200, 1200];

/** Explains the failure as that of a single run, and says which step and which process it was. */
export async function explainSteps(
  subject: Subject,
  steps: readonly Step[],
  { executions }: Attempt,
  { index, finding, during, judged }: Failure,
): Promise<Omit<Verdict, "status">> {
  const step = steps[index] as Step;
  const trial = { input: step.input, ...(executions[index] as StepExecution) };
  const explained = await explainFailure({ ...subject, task: step }, trial, finding);
  const [headline = "", ...detail] = (explained.message ?? "").split("\n");
  const lines = [
    `Step ${index + 1} (${commandOf(subject, step)}): ${step.server ? ofServer(headline) : headline}`,
    ...detail,
    ...(during === undefined ? [] : [`This happened during step ${during + 1}.`]),
  ];
  const isOnlyFailure =
    judged.size === steps.length && [...judged].every(([at, found]) => at === index || !found);
  return {
    ...explained,
    message: lines.join("\n"),
    // The step's number and command must not split one cause into several.
    diagnosis: explained.diagnosis ?? causeKey({ ...explained, status: "failed" }),
    change: isOnlyFailure ? explained.change : undefined,
    reproduce: reproduceSteps(subject, steps.slice(0, index + 1)),
  };
}

function ofServer(headline: string): string {
  const named = headline
    .replace(/^Your (program|code)\b/, "The server")
    .replace(/^The output\b/, "The server's output");
  return named.startsWith("The server") ? named : `The server failed. ${named}`;
}

export function partsOf(
  subject: Subject,
  steps: readonly Step[],
  { executions, failure }: Attempt,
): CasePart[] {
  return steps.map((step, at): CasePart => {
    const name = `step ${at + 1}: ${commandOf(subject, step)}${step.server ? " &" : ""}`;
    if (!failure) return { name, status: "passed" };
    if (at === failure.index) return { name, status: "failed" };
    const found = failure.judged.get(at);
    // What a client does once its server has failed says nothing of the client.
    const hasPassed = failure.judged.has(at) && !found && at !== failure.during;
    if (at > failure.index && !hasPassed) return { name, status: "skipped" };
    const execution = executions[at] as StepExecution;
    const notes = [
      found && firstLine(found.message),
      step.input.stdin.length > 0 && `Input:\n${excerpt(step.input.stdin, shownInputBytes)}`,
      step.server && lastWordsOf(execution),
    ].filter((note) => typeof note === "string");
    const message = notes.map((note) => note.trimEnd()).join("\n") || undefined;
    return { name, status: found ? "failed" : "passed", message };
  });
}

// A server that goes on after an error has often said why its client failed.
function lastWordsOf({ stdout, stderr }: StepExecution): string | undefined {
  const lines = lastLinesOf(stderr) ?? lastLinesOf(stdout);
  return lines && `Its last output:\n${lines}`;
}

function commandOf({ built }: Subject, { run, input }: Step): string {
  const program = run ? commandLine(run) : (built.byHand?.run ?? "your program");
  const line = [program, ...input.args.map(shellQuote)].join(" ").replace(/\s+/g, " ");
  const shown = [...line.slice(0, 2 * commandWidth + 1)];
  return shown.length > commandWidth ? `${shown.slice(0, commandWidth - 1).join("")}…` : line;
}

// With a server there is no such line: a shell cannot wait until it listens.
function reproduceSteps({ built }: Subject, steps: readonly Step[]): string | undefined {
  const { byHand } = built;
  if (!byHand || steps.some(({ server }) => server)) return undefined;
  const ready = { ...built, byHand: { run: byHand.run, prefix: byHand.prefix } };
  const lines = steps.map((step, at) =>
    at === 0
      ? reproduceCommand(step, built, step.input)
      : reproduceCommand(step, ready, { ...step.input, files: noFiles }),
  );
  const line = lines.join("; ");
  return lines.includes(undefined) || line.length > longestReproduce ? undefined : line;
}
