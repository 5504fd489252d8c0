import type { Place } from "../support/errors.ts";
import type { CheckerProgram } from "./checker-program.ts";
import type { ExpectedText } from "./expected-text.ts";

/** Bytes arrive as they are, with no newline added. After "eof", every read finds the end. */
export type Reply = Buffer | "eof";

/** What a program does at the end of a turn. */
export type Next = "waits" | "exits";

/** Input that is typed on a terminal, each piece when the program waits for it. */
export interface Dialogue {
  /** A line has its newline. Nothing follows "eof". */
  typed: Reply[];
  /** What a generator expects of its own turns. */
  expected?: ExpectedDialogue;
}

export interface ExpectedDialogue {
  /** The turn before the first wait, and one for each reply. After all but the last, it waits. */
  turns: { text?: ExpectedText }[];
  /** Absent: either is right. */
  last?: Next;
  /** The text of all the turns together: `allOutput`, or from a reference that does not say when it prints. */
  whole?: ExpectedText;
}

/** A turn as an assignment or a generator writes it. */
export interface Turn {
  send?: Reply;
  text?: ExpectedText;
  next?: Next | "any";
}

/** A function of the reference module, or a program, that talks to the program, and decides. */
export interface InteractorUse {
  name: string;
  place: Place;
  /** Whether a program fails that still waits when the interactor has returned. */
  mustEnd: boolean;
  /** Present if it is a program. */
  outside?: InteractorProgram;
}

export interface InteractorProgram {
  program: CheckerProgram;
  answer: Buffer;
}

/** The first turn that no program could meet, and why. */
export function impossibleTurn(
  turns: readonly Turn[],
): { at: number; cause: string; hint: string } | undefined {
  for (const [at, { send, next }] of turns.entries()) {
    const isLast = at === turns.length - 1;
    if (at > 0 && !send) {
      const hint = "Add `send`, or join its `expect` to that of the turn before.";
      return { at, cause: "only the first turn can do without `send`", hint };
    }
    if (send === "eof" && (!isLast || next === "waits")) {
      const hint = "Make this the last turn, and remove its `then`.";
      return { at, cause: "a program never waits after the end of its input", hint };
    }
    if (next && next !== "waits" && !isLast) {
      const hint = "Remove `then`, or the later turns.";
      return { at, cause: `no turn can follow one with \`then: ${next}\``, hint };
    }
  }
  return undefined;
}

export function typedIn(turns: readonly Turn[]): Reply[] {
  return turns.flatMap(({ send }) => (send ? [send] : []));
}

export function checksAnything(turns: readonly Turn[]): boolean {
  return turns.some(({ text, next }) => text ?? next);
}

export function expectedIn(turns: readonly Turn[]): ExpectedDialogue {
  const opening = turns.length === 0 || turns[0]?.send ? [{}] : [];
  const last = turns.at(-1)?.next ?? "exits";
  return {
    turns: [...opening, ...turns.map(({ text }) => ({ text }))],
    last: last === "any" ? undefined : last,
  };
}

/** All that is typed, as it would stand in a file. */
export function typedBytes({ typed }: Dialogue): Buffer {
  return Buffer.concat(typed.filter((reply) => reply !== "eof"));
}

/** A reply without the newline that sends it. */
export function lineOf(reply: Buffer): Buffer {
  return reply.at(-1) === 10 ? reply.subarray(0, -1) : reply;
}

/** Cuts a program's output at its waits. `isWaiting`: the last wait was never answered. */
export function splitAtWaits(
  stdout: Buffer,
  waits: readonly number[],
  isWaiting: boolean,
): Buffer[] {
  const ends = isWaiting ? waits : [...waits, stdout.length];
  return ends.map((end, at) => stdout.subarray(ends[at - 1] ?? 0, end));
}

/** The reverse: the output and its waits. */
export function joinTurns(
  turns: readonly Buffer[],
  isWaiting: boolean,
): { stdout: Buffer; waits: number[] } {
  let size = 0;
  const ends = turns.map(({ length }) => (size += length));
  return { stdout: Buffer.concat(turns), waits: isWaiting ? ends : ends.slice(0, -1) };
}

/** Without an unfinished last line. */
export function withoutPrompt(shown: Buffer): Buffer {
  return shown.subarray(0, shown.lastIndexOf(10) + 1);
}
