import { compareOutput } from "../../compare/compare-output.ts";
import {
  type Expectation,
  type ExpectedText,
  exactly,
  type Input,
} from "../../model/assignment.ts";
import {
  type Dialogue,
  type ExpectedDialogue,
  expectedIn,
  typedBytes,
} from "../../model/dialogue.ts";
import type { Execution } from "../../model/execution.ts";
import { acceptsExit } from "../../model/exit.ts";
import type { Finding } from "../../model/finding.ts";
import { digestOf } from "../../support/digest.ts";
import { judgeExecution } from "../run/judge-execution.ts";
import type { Criteria } from "../run/subject.ts";
import {
  endedEarly,
  endedWithError,
  explainStop,
  explainText,
  stillWaits,
  type WrongTurn,
} from "./diagnose.ts";
import { asPlainRun, errorsOf, judgeStop } from "./endings.ts";
import { transcriptOf } from "./transcript.ts";
import { answerIn, type PlayedTurn, playedTurns } from "./turns.ts";

/** One run of a dialogue, and what it is held to. */
interface Played extends Criteria {
  /** With what was typed as its `stdin`, which is where checkers and diagnoses look for it. */
  input: Input;
  /** Absent where a checker decides alone. */
  expected: Expectation | undefined;
  due: ExpectedDialogue;
  execution: Execution;
  turns: PlayedTurn[];
}

/** What is wrong with the first turn that is wrong. */
export async function judgeTurns(
  { task, context }: Criteria,
  input: Input,
  dialogue: Dialogue,
  expected: Expectation | undefined,
  execution: Execution,
): Promise<Finding | undefined> {
  const { typed } = dialogue;
  const due = expected?.dialogue ?? expectedIn(typed.map((send) => ({ send })));
  const turns = playedTurns(typed.slice(0, due.turns.length - 1), execution);
  const asFile = { ...input, stdin: typedBytes(dialogue), dialogue: undefined };
  const played = { task, context, input: asFile, expected, due, execution, turns };
  const judgeAt = (at: number): Promise<Finding | undefined> =>
    at < turns.length - 1 ? judgeText(played, at) : judgeLast(played);
  for (const at of turns.keys()) {
    const finding = await judgeAt(at);
    if (!finding) continue;
    // A change to one turn is only worth naming where it is all that the case lacks.
    let { change } = finding;
    for (let later = at + 1; change && later < turns.length; later++)
      if (await judgeAt(later)) change = undefined;
    const seen = turns.slice(0, at + 1);
    return {
      ...finding,
      change,
      right: undefined,
      transcript: transcriptOf(seen, execution.ending),
      outputDigest: digestOf([at, seen.map((turn) => answerIn(turn, true))]).slice(0, 16),
    };
  }
  return undefined;
}

async function judgeText(played: Played, at: number): Promise<Finding | undefined> {
  const { task, input, execution } = played;
  const wrong = turnAt(played, at);
  const { text, answer } = wrong;
  if (!text) return undefined;
  const run = asPlainRun(execution, answer, true);
  const due = { stdout: text, exit: 0, files: {} };
  const finding = await compareOutput(run, due, wrong.comparison, task.limits, input);
  return finding && explainText(finding, wrong);
}

/** The last turn that the program came to, and how it ended. */
async function judgeLast(played: Played): Promise<Finding | undefined> {
  const { task, expected, due, execution, turns } = played;
  const at = turns.length - 1;
  const wrong = turnAt(played, at);
  const { waits } = wrong.turn;
  const stop =
    waits && execution.ending.kind !== "limit" ? undefined : judgeStop(task, execution, expected);
  if (stop) return explainStop(stop, wrong);
  const next = at < due.turns.length - 1 ? "waits" : due.last;
  if (due.whole) return judgeUntimed(played, due.whole, wrong);
  if (next === "waits" && !waits) return endedEarly(wrong, execution, await judgeText(played, at));
  const [{ ending }, errors] = [execution, errorsOf(execution)];
  const hasFailed = !waits && ending.kind === "exited" && errors.length > 0;
  if (hasFailed && !acceptsExit(expected?.exit ?? 0, ending.code))
    return endedWithError(wrong, ending.code, errors);
  if (next === "exits" && waits) return stillWaits(wrong, await judgeText(played, at));
  if (task.compare.mode === "checker") return (await judgeText(played, at)) ?? askChecker(played);
  const finding = await judgeAsRun(played, wrong.text, wrong.answer);
  return finding && explainText(finding, wrong);
}

/** Nothing says how many lines the reference read, so a program that is right in all may end early. */
async function judgeUntimed(
  played: Played,
  text: ExpectedText,
  last: WrongTurn,
): Promise<Finding | undefined> {
  const { task, due, execution, turns } = played;
  const answer = Buffer.concat(turns.map((turn) => answerIn(turn, task.ignoresPrompts)));
  const finding = await judgeAsRun(played, text, answer);
  if (last.turn.waits && due.last === "exits")
    return stillWaits({ ...last, text, answer }, finding);
  const isEarly = !last.turn.waits && turns.length < due.turns.length;
  return finding && isEarly && finding.credit === undefined
    ? endedEarly(last, execution, finding)
    : finding;
}

/** A checker is asked once, about the turns whose whole text is expected, or else about all. */
function askChecker(played: Played): Promise<Finding | undefined> {
  const { task, due, turns } = played;
  const wholeTexts = due.turns.map(({ text }) =>
    text?.kind === "equals" ? text.bytes : undefined,
  );
  const known = wholeTexts.filter((bytes) => bytes !== undefined);
  const asked = turns.filter((_, at) => known.length === 0 || wholeTexts[at]);
  return judgeAsRun(
    played,
    known.length > 0 ? { kind: "equals", bytes: Buffer.concat(known) } : undefined,
    Buffer.concat(asked.map((turn) => answerIn(turn, task.ignoresPrompts))),
  );
}

/** Judges this text, the exit code and the files as those of an ordinary run. */
function judgeAsRun(
  played: Played,
  text: ExpectedText | undefined,
  answer: Buffer,
): Promise<Finding | undefined> {
  const { input, expected, execution, turns } = played;
  const waits = turns.at(-1)?.waits === true;
  const due = expected && { ...expected, stdout: text, ...(waits && { exit: 0 }) };
  return judgeExecution(played, input, due, asPlainRun(execution, answer, waits));
}

function turnAt({ task, due, turns }: Played, at: number): WrongTurn {
  const { compare, ignoresPrompts = false } = task;
  const isChecked = compare.mode === "checker";
  const written = due.turns[at]?.text;
  const text = isChecked && written?.kind === "equals" ? undefined : written;
  const turn = turns[at] as PlayedTurn;
  const answer = answerIn(turn, ignoresPrompts, text);
  const comparison = isChecked ? exactly : compare;
  return { turns, at, turn, text, answer, comparison, ignoresPrompts };
}
