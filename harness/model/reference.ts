import type { ComparedRun, Input } from "./assignment.ts";
import type { CallResult, Value } from "./call.ts";
import type { CheckerProgram, CheckerQuestion } from "./checker-program.ts";
import type { Next } from "./dialogue.ts";
import type { Conversation, Execution, Reply } from "./execution.ts";
import type { FileTree } from "./files.ts";

/** The source of right answers. Every method rejects with a GraderError when the reference fails. */
export interface Reference {
  describe(): Promise<ReferenceDescription>;
  /** A reference that is a program is built and run as `task` says. A module has no use for it. */
  answer(input: Input, task?: ComparedRun): Promise<Answer>;
  /** Runs the reference now, and gives its CPU time in milliseconds. Only a program has one. */
  time?(input: Input, task: ComparedRun): Promise<number>;
  check(checker: string, attempt: Attempt): Promise<CheckerVerdict>;
  /** Builds a checker or an interactor that is a program, once. Absent where no case has one. */
  startChecker?(program: CheckerProgram): Promise<RunChecker>;
  /** Starts a run of an interactor. Only a module has them. */
  interact?(interactor: string, input: Input, submission?: number): Promise<Interaction>;
  /** The same generator, seed and count always give the same inputs. */
  generate(generator: string, seed: number, count: number): Promise<Sample[]>;
  close(): Promise<void>;
}

export interface ReferenceDescription {
  /** Of the reference, the checkers' own files, and everything that they import. */
  digest: string;
  /** Absolute paths of the reference and everything that it imports. */
  files: string[];
  /** Whether it can answer a case that runs a program. */
  hasRun: boolean;
  /** The functions and classes with which it can answer a call. */
  exports: string[];
  generators: string[];
  checkers: string[];
  interactors?: string[];
  /** For each checker with a file of its own: that file, and everything that it imports. */
  checkerFiles?: ReadonlyMap<string, string[]>;
}

/** The files of the reference and of every checker. */
export function allFilesOf(description: ReferenceDescription | undefined): string[] {
  const { files = [], checkerFiles } = description ?? {};
  return [...new Set([files, ...(checkerFiles?.values() ?? [])].flat())];
}

/** What a program did, or should do. */
export interface Answer {
  stdout?: Buffer;
  stderr?: Buffer;
  exit: number;
  files?: FileTree;
  /** For a call. */
  result?: CallResult;
  /** The last step's arguments afterwards, where they are checked. */
  arguments?: Value[];
  /** For a dialogue: how much of `stdout` had been printed at each wait. */
  waits?: readonly number[];
  /** The last wait got no reply, so `exit` means nothing. */
  isWaiting?: boolean;
  /** `waits` are guesses, as only the whole output is known. */
  isUntimed?: boolean;
}

interface Attempt {
  input: Input;
  /** Absent when the case writes no expected text and the reference has nothing to run. */
  expected?: Answer;
  actual: Answer;
  /** Tells submissions apart, so that one whose output hangs the checker harms no other. */
  submission?: number;
}

/** Runs a built checker program on the student's output, or in a conversation. */
export type RunChecker = (
  question: CheckerQuestion,
  heard: Buffer | Conversation,
) => Promise<Execution>;

export interface CheckerVerdict {
  pass: boolean;
  credit?: number;
  message?: string;
  staffMessage?: string;
}

/** One run of an interactor against one run of a program. */
export interface Interaction {
  /** Tells it what the program showed before it waited again, or ended. */
  next(shown: Buffer, hasEnded: boolean): Promise<{ kind: "send"; reply: Reply } | InteractorEnd>;
  /** For a run that is left before its end. */
  close(): Promise<void>;
}

export type InteractorEnd =
  /** `silence`: what the program did where the interactor last wanted a line. */
  | { kind: "verdict"; verdict: CheckerVerdict; silence?: Next }
  /** The interactor cannot go on without a line, and the program gives none. */
  | { kind: "silent"; program: Next }
  | { kind: "endless"; after: string }
  /** The reference's process was replaced meanwhile. */
  | { kind: "lost" };

/** A generated input, which knows its simpler neighbours. */
export interface Sample {
  input: Input;
  /** Simpler inputs, the boldest simplification first. Made on demand: there can be very many. */
  simpler(): AsyncIterable<Sample>;
}
