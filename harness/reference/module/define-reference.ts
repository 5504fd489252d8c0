import type { Arbitrary } from "fast-check";
import type { GeneratedTurn, SentLine } from "./define-dialogue.ts";

/** Gives a reference module its types. Export the result as the module's default. */
export function defineReference(reference: ReferenceModule): ReferenceModule {
  return reference;
}

/**
 * `throw raises("ArgumentError")` makes that error a call's right answer. No name: any error.
 * No message: any message.
 */
export function raises(error?: string, message?: string): Error {
  return new ExpectedError(error, message);
}

/** The arrays that `tuple` and `ndarray` made. */
export const taggedArrays = new WeakMap<
  object,
  { tag: "tuple" | "ndarray"; hasFloats?: boolean }
>();

/** A copy of the items that is a tuple in Python, as `!tuple` is in the YAML. */
export function tuple<Item>(items: readonly Item[]): Item[] {
  const copy = [...items];
  taggedArrays.set(copy, { tag: "tuple" });
  return copy;
}

/**
 * A copy of the items that is a numpy array in Python, as `!ndarray` is in the YAML. With "float",
 * it is an array of floats even if each number is whole.
 */
export function ndarray<Item>(items: readonly Item[], type?: "float"): Item[] {
  const copy = [...items];
  taggedArrays.set(copy, { tag: "ndarray", hasFloats: type === "float" });
  return copy;
}

export class ExpectedError extends Error {
  constructor(
    readonly error: string | undefined,
    readonly text?: string,
  ) {
    super('raises() is an answer only when a function or class under "exports" throws it');
  }
}

export interface ReferenceModule {
  /** What a right program does with this input. */
  run?(input: ReferenceInput): ReferenceOutput | Promise<ReferenceOutput>;
  /** What a right program does on a terminal. It may return the exit code and the files. */
  dialogue?(
    terminal: ReferenceTerminal,
  ): Promise<Pick<ReferenceOutput, "exit" | "files"> | undefined> | Promise<void>;
  /** The functions and classes that answer calls, under the names that students use. */
  exports?: Record<string, ((...args: never[]) => unknown) | (new (...args: never[]) => unknown)>;
  generators?: Record<string, Arbitrary<GeneratedInput>>;
  checkers?: Record<string, Checker>;
  interactors?: Record<string, Interactor>;
}

export interface ReferenceTerminal {
  /** Its `stdin` is empty: lines come from `readLine`. */
  input: ReferenceInput;
  /** Adds no newline. */
  print(text: string): void;
  /** The next line that is typed, without its newline. `undefined` after the end of the input. */
  readLine(): Promise<string | undefined>;
}

/** Talks to the student's program, and decides. */
export type Interactor = (program: {
  /** The program has the same `args` and `files`. `stdin` is for the interactor alone. */
  input: ReferenceInput;
  /** Types a line, and resolves when the program waits again or has ended. */
  send(line: SentLine): Promise<void>;
  /** The program's next line, without its newline. `undefined` once it waits or has ended. */
  readLine(): Promise<string | undefined>;
}) => CheckerResult | Promise<CheckerResult>;

export interface ReferenceInput {
  args: string[];
  stdin: string;
  files: Record<string, string>;
  /** `stdin` and `files` undecoded, for input that is not UTF-8 text. */
  readonly bytes: { stdin: Uint8Array; files: Record<string, Uint8Array> };
  /** For the checker of a call. */
  call?: ReferenceStep[];
}

export interface ReferenceOutput {
  /** Default: nothing is printed. */
  stdout?: string | Uint8Array;
  /** Default: not checked. */
  stderr?: string | Uint8Array;
  /** Default: 0. */
  exit?: number;
  files?: Readonly<Record<string, string | Uint8Array>>;
}

export interface GeneratedInput {
  args?: readonly string[];
  stdin?: string | Uint8Array;
  files?: Readonly<Record<string, string | Uint8Array>>;
  call?: ReferenceStep | readonly ReferenceStep[];
  /** In place of `stdin`. With no `expect` and no `then`, the turns are held to the reference. */
  dialogue?: readonly GeneratedTurn[];
}

export type ReferenceStep = {
  args?: readonly unknown[];
  /** The reference's own function gets these as one object, after `args`. */
  kwargs?: Readonly<Record<string, unknown>>;
  /** For the last step: it must leave its `args` as the reference leaves them. */
  checkArguments?: boolean;
} & ({ function: string } | { new: string; as?: string } | { method: string; on?: string });

export type Checker = (attempt: {
  input: ReferenceInput;
  /** Absent when the case writes no expected text and the reference has nothing to run. */
  expected?: CheckedOutput;
  actual: CheckedOutput;
}) => CheckerResult | Promise<CheckerResult>;

export interface CheckedOutput {
  stdout: string;
  stderr: string;
  exit: number;
  files: Record<string, string>;
  /** The output undecoded, for output that is not UTF-8 text. */
  readonly bytes: { stdout: Uint8Array; stderr: Uint8Array; files: Record<string, Uint8Array> };
  /** What a call returned. */
  returns?: unknown;
  /** The name of the error that a call raised, or `true` for an error without one. */
  raises?: string | true;
  /** That error's message. */
  message?: string;
  /** The last step's `args` afterwards, with `checkArguments` or `expect.arguments`. */
  arguments?: unknown[];
}

export interface CheckerResult {
  pass: boolean;
  /** When `pass` is false: the share of the case's points that is earned, from 0 to 1. Default: 0. */
  credit?: number;
  /** Shown to the student when `pass` is false. */
  message?: string;
}
