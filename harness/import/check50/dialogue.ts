import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import { expectedText, type TextContext } from "./expected-text.ts";
import { type Action, type Pattern, type Step, Unconvertible } from "./step.ts";

interface Turn {
  /** Absent for what comes before the first line. */
  send?: string | null;
  patterns: Pattern[];
  isRejected?: boolean;
  mustPrompt?: boolean;
}

/** A step's turns, and what all its output must be. */
export function dialogueOf(
  { actions, tests, exits }: Step,
  context: TextContext,
): { dialogue: Mapping[]; allOutput?: Written } {
  const sends = actions.filter((action) => action.kind === "send");
  const end = actions.findIndex((action) => action.kind === "send" && action.line === null);
  if (end !== -1 && actions.slice(end + 1).some(({ kind }) => kind !== "expect")) {
    throw new Unconvertible("it goes on after the end of the input");
  }
  const ending = exits ? "exits" : "any";
  const isInStep = (action: Action): boolean =>
    action.kind === "reject" || (action.kind === "send" && action.prompt);
  if (sends.length > 0 && !actions.some(isInStep)) {
    // check50 types these at once, so the program may print at any time, and need not read them all.
    const patterns = actions.flatMap((action) => (action.kind === "expect" ? action.pattern : []));
    const lines = sends.flatMap(({ line }) => line?.split("\n") ?? [null]);
    return {
      dialogue: withEnding(
        lines.map((line) => ({ send: sendOf(line, context) })),
        ending,
      ),
      allOutput: expectedText(patterns, tests, context) ?? { regex: "^" },
    };
  }
  const turns = turnsOf(actions);
  const last = turns.at(-1);
  if (last?.isRejected && exits) throw new Unconvertible("the program must both wait and end");
  const written = turns.map((turn) => ({
    send: turn.send === undefined ? undefined : sendOf(turn.send, context),
    expect:
      expectedText(turn.patterns, turn === last ? tests : [], context) ??
      (turn.mustPrompt ? { not: "" } : undefined),
  }));
  const isNeeded = (turn: Mapping): boolean =>
    written.length === 1 || turn.send !== undefined || turn.expect !== undefined;
  return { dialogue: withEnding(written.filter(isNeeded), last?.isRejected ? "waits" : ending) };
}

function turnsOf(actions: readonly Action[]): Turn[] {
  let turn: Turn = { patterns: [] };
  const turns = [turn];
  for (const action of actions) {
    if (action.kind === "expect") turn.patterns.push(action.pattern);
    else if (action.kind === "reject") turn.isRejected = true;
    else if (!action.prompt && action.line !== null && isOnlyTyped(turn)) {
      turn.send += `\n${action.line}`;
    } else {
      turn.mustPrompt = action.prompt;
      turn = { send: action.line, patterns: [] };
      turns.push(turn);
    }
  }
  return turns;
}

function isOnlyTyped({ send, patterns, isRejected }: Turn): boolean {
  return typeof send === "string" && patterns.length === 0 && !isRejected;
}

function sendOf(line: string | null, { write }: TextContext): Written {
  return line === null ? { eof: true } : write(line);
}

function withEnding(turns: readonly Mapping[], ending: string): Mapping[] {
  // biome-ignore lint/suspicious/noThenProperty: a YAML key, whose value is never a function.
  return [...turns.slice(0, -1), { ...turns.at(-1), then: ending }];
}
