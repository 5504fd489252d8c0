// Says what went wrong in a turn. Each sentence is only said where this run shows it.
import { matches } from "../../compare/matches.ts";
import { shownText } from "../../compare/terminal/shown-text.ts";
import type { ExpectedText, TextComparison } from "../../model/assignment.ts";
import { shapeOf } from "../../model/causes.ts";
import { withoutPrompt } from "../../model/dialogue.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import { excerpt } from "../../support/text.ts";
import { errorsOf } from "./endings.ts";
import { answerIn, type PlayedTurn, whenOf } from "./turns.ts";

export interface WrongTurn {
  turns: readonly PlayedTurn[];
  at: number;
  turn: PlayedTurn;
  /** What is expected, and what it was compared with. */
  text: ExpectedText | undefined;
  answer: Buffer;
  comparison: TextComparison;
  ignoresPrompts: boolean;
}

/** How each diagnosis begins. */
export const diagnoses = {
  endedEarly: "ended early",
  stillWaits: "still waits",
  askedFirst: "asked before it answered",
} as const;

const alsoWaits = "It still waits for input, where it should end.";

// These comparisons are made on the grader's own thread.
const mostAnalysed = 8 * KB;

/** `wrongText` is what else is wrong with the turn. */
export function endedEarly(
  { turns, at, turn }: WrongTurn,
  execution: Execution,
  wrongText: Finding | undefined,
): Finding {
  const { ending } = execution;
  const code = ending.kind === "exited" ? ending.code : 0;
  const ended = code === 0 ? "ended" : `ended with exit code ${code},`;
  const errors = at === 0 && code !== 0 ? execution.stderr : errorsOf(execution);
  const message =
    at === 0
      ? `Your program ${ended} before it asked for any input.`
      : `${whenOf(turn)}, your program ${ended} where it should ask again.`;
  // An uncaught error is a cause of its own, which its line tells from others.
  if (errors.length > 0) return { kind: "dialogue", message, stderr: excerpt(errors, 2000) };
  return {
    kind: "dialogue",
    message,
    diffs: wrongText?.diffs,
    hint:
      at === 0
        ? "Read the input from the keyboard (standard input)."
        : "Check the condition of the loop that asks: for this line, it must go on.",
    diagnosis: `${diagnoses.endedEarly} ${code} at ${promptOf(turns[at - 1])}`,
  };
}

/** A crash or a limit, placed in its turn. */
export function explainStop(stop: Finding, { turn }: WrongTurn): Finding {
  const isEndless = stop.kind === "time" || stop.kind === "output-limit";
  if (turn.typed !== "eof" || !isEndless) return stop;
  return {
    ...stop,
    message: stop.message.replace(/^Your /, "After the end of the input, your "),
    hint: "Once the input has ended, every read fails at once. Check for that, and leave the loop.",
    diagnosis: "goes on after the end of the input",
  };
}

/** An uncaught error, whose report is not worth comparing with the answer. */
export function endedWithError({ turn }: WrongTurn, code: number, errors: Buffer): Finding {
  const message = `${whenOf(turn)}, your program ended with an error, and exit code ${code}.`;
  return { kind: "exit", message, stderr: excerpt(errors, 2000) };
}

/** `wrongText` is what else is wrong with the turn. */
export function stillWaits(wrong: WrongTurn, wrongText: Finding | undefined): Finding {
  const { turn, text, answer } = wrong;
  const lacksAnswer =
    text?.kind === "equals" ? lacksLines(wrong, text.bytes) : isBlank(withoutPrompt(answer));
  if (wrongText && text?.kind !== "not" && lacksAnswer) {
    const asked = askedFirst(wrong, wrongText);
    const message = `${asked.message}\n${alsoWaits}`;
    return { ...asked, kind: "dialogue", message };
  }
  // The prompt that it should not have shown is no second mistake. A wrong answer is the first one.
  if (wrongText && !isRight(wrong, withoutPrompt(answer))) {
    const { message, diffs, hint } = wrongText;
    return { kind: "dialogue", message: `${message}\n${alsoWaits}`, diffs, hint };
  }
  return {
    kind: "dialogue",
    message: `${whenOf(turn)}, your program still waits for input, where it should end.`,
    hint: "Check what ends the loop that asks, and that nothing reads after it.",
    diagnosis: `${diagnoses.stillWaits} at ${promptOf(turn)}`,
  };
}

/** A finding about a turn's text, worded for that turn. */
export function explainText(finding: Finding, wrong: WrongTurn): Finding {
  const when = whenOf(wrong.turn);
  const subject = `Output ${when.charAt(0).toLowerCase()}${when.slice(1)}`;
  const isAboutText = /^The output /m.test(finding.message);
  const worded = {
    ...finding,
    message: finding.message.replace(/^The output /m, () => `${when}, the output `),
    diffs: finding.diffs?.map((diff) =>
      diff.subject === "standard output" ? { ...diff, subject } : diff,
    ),
  };
  if (!isAboutText || !wrong.turn.waits || wrong.turn.printed.length > mostAnalysed) return worded;
  if (wrong.ignoresPrompts) {
    const prompt = promptMistake(wrong);
    if (prompt) return { ...worded, ...prompt, change: undefined };
  }
  return isAnswerLate(wrong) ? askedFirst(wrong, worded) : worded;
}

function askedFirst({ turn, turns, at }: WrongTurn, { diffs }: Finding): Finding {
  return {
    kind: "output",
    message: `${whenOf(turn)}, your program asked for more input before it answered.`,
    diffs,
    hint: "Print the answer to this line before the next read.",
    diagnosis: `${diagnoses.askedFirst} at ${promptOf(turns[at - 1])}`,
  };
}

function promptMistake(wrong: WrongTurn): Partial<Finding> | undefined {
  const { turn, text, answer } = wrong;
  const shown = shownText(turn.printed);
  const isFinished = shown.length === answer.length;
  if (isFinished && shown.length > 1 && isRight(wrong, withoutPrompt(shown.subarray(0, -1)))) {
    return {
      hint: "If the last line is your prompt, print it without a newline. Only then are its words free.",
      diagnosis: `finished prompt ${shapeOf(shown.toString().trimEnd().split("\n").at(-1) ?? "")}`,
    };
  }
  const due = text?.kind === "equals" ? text.bytes.toString().trimEnd() : "";
  const hasAll = due ? shown.toString().startsWith(due) : isRight(wrong, shown);
  if (isFinished || !hasAll || due.length < answer.toString().length) return undefined;
  return {
    message: `${whenOf(turn)}, the answer has no newline at its end, so it counts as a prompt.`,
    hint: "End the answer's last line before you ask again.",
    diagnosis: "answer runs into the prompt",
  };
}

function isAnswerLate(wrong: WrongTurn): boolean {
  const { turns, at, text, answer, ignoresPrompts } = wrong;
  if (text?.kind === "equals") return lacksLines(wrong, withoutPrompt(text.bytes));
  if (text?.kind === "not" || !isBlank(withoutPrompt(answer))) return false;
  const later = turns.slice(at + 1, at + 20).filter(({ printed }) => printed.length < mostAnalysed);
  return later.some((turn) => isRight(wrong, withoutPrompt(answerIn(turn, ignoresPrompts))));
}

/** Whether the turn has only the first of the expected lines, or none, and then at most a prompt. */
function lacksLines({ answer }: WrongTurn, expected: Buffer): boolean {
  const finished = withoutPrompt(answer);
  const isStart = isBlank(finished) || expected.subarray(0, finished.length).equals(finished);
  const [missing = ""] = expected
    .toString("utf8", isBlank(finished) ? 0 : finished.length)
    .trim()
    .split("\n", 1);
  return isStart && missing !== "" && !answer.subarray(finished.length).includes(missing);
}

function isRight({ text, comparison }: WrongTurn, answer: Buffer): boolean {
  return !text || (answer.length <= mostAnalysed && matches(text, answer, comparison));
}

function isBlank(text: Buffer): boolean {
  return text.toString().trim() === "";
}

/** Tells one question of a program from another. */
export function promptOf(turn: PlayedTurn | undefined): string {
  const shown = shownText(turn?.printed.subarray(-200) ?? Buffer.alloc(0));
  return shapeOf(shown.toString("utf8", withoutPrompt(shown).length));
}
