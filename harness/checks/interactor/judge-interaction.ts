import type { Input } from "../../model/assignment.ts";
import { earnsNothing } from "../../model/credit.ts";
import type { InteractorUse, Next } from "../../model/dialogue.ts";
import type { Finding } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import { GraderError } from "../../support/errors.ts";
import { excerpt } from "../../support/text.ts";
import { diagnoses, promptOf } from "../dialogue/diagnose.ts";
import { asPlainRun, judgeStop } from "../dialogue/endings.ts";
import { playedTurns } from "../dialogue/turns.ts";
import { diagnosisOfMessage } from "../run/checker-diagnosis.ts";
import { judgeExecution } from "../run/judge-execution.ts";
import type { Subject } from "../run/subject.ts";
import type { Conversed } from "./conversed.ts";

const silences: Record<Next, Finding> = {
  waits: {
    kind: "dialogue",
    message: "Your program waits for input, while the grader waits for a line from it.",
    hint: "Print your line, with its newline, before you read.",
  },
  exits: {
    kind: "dialogue",
    message: "Your program ended while the grader still waited for a line from it.",
    hint: "Check what ends your loop.",
  },
};

const flushHint =
  "Print your line, with its newline, and flush the output before you read: for example with fflush(stdout), std::endl or print(…, flush=True).";

export async function judgeInteraction(
  subject: Subject,
  input: Input,
  use: InteractorUse,
  { execution, typed, end, isEndFirst, staffMessage }: Conversed,
): Promise<Finding | undefined> {
  const { task } = subject;
  const waits = execution.ending.kind === "waiting";
  const stop = waits || isEndFirst ? undefined : judgeStop(task, execution, task.expect);
  if (stop) return stop;
  // The same mistake has the same diagnosis as in a written dialogue.
  const turns = playedTurns(typed, execution);
  const found = end && findingOf(end, use, promptOf(turns.at(-2)));
  const verdict = found && { staffMessage, ...found };
  if (earnsNothing(verdict)) return verdict;
  if (waits && use.mustEnd) {
    return {
      kind: "dialogue",
      message: "Your program still waits for input, where it should end.",
      hint: "Check what ends the loop that asks, and that nothing reads after it.",
      diagnosis: `${diagnoses.stillWaits} at ${promptOf(turns.at(-1))}`,
    };
  }
  const run = asPlainRun(execution, execution.stdout, waits);
  const rest = await judgeExecution(subject, input, task.expect, run);
  if (!rest && !end)
    throw new GraderError(`The interactor "${use.name}" was never asked to decide.`);
  return rest ? { ...rest, right: undefined } : verdict;
}

function findingOf(
  end: NonNullable<Conversed["end"]>,
  { name, outside }: InteractorUse,
  lastPrompt: string,
): Finding | undefined {
  const silent = (program: Next): Finding => ({
    ...silences[program],
    diagnosis: `${program === "waits" ? diagnoses.askedFirst : diagnoses.endedEarly} at ${lastPrompt}`,
  });
  if (end.kind === "silent") {
    const isPiped = outside && end.program === "waits";
    return { ...silent(end.program), ...(isPiped && { hint: flushHint }) };
  }
  if (end.kind === "endless") {
    const message = `Your program was stopped after ${end.after}, with no end in sight.`;
    return { kind: "dialogue", message, hint: "Look for a loop that never ends." };
  }
  const { pass, credit, message, staffMessage } = end.verdict;
  if (pass) return undefined;
  const said = message && excerpt(Buffer.from(message), 2 * KB);
  const silence = end.silence && silent(end.silence);
  // What an interactor says of a line that never came is often about "undefined" or NaN.
  if (silence)
    return { ...silence, credit, message: [silence.message, said ?? []].flat().join("\n") };
  return {
    kind: "output",
    message: said || "The answers are not right ones.",
    diagnosis: message ? diagnosisOfMessage(name, message) : undefined,
    credit,
    staffMessage,
  };
}
