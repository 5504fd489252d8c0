import type { ListTag, Value } from "./call.ts";

/** What a runner saw of a call. Facts alone: it never knows what is expected. */
export interface CallReport {
  /** The step at which the call ended, from 0. */
  step: number;
  outcome: CallOutcome;
  /** The last step's arguments afterwards, if it has `checkArguments` and returned or raised. */
  arguments?: Value[];
  /** What stopped the file's top-level code before its end. */
  loadError?: RaisedError;
  /** Ruby: the method takes any number of arguments, after one named like the constructor's. */
  leadingParameter?: string;
  /** JavaScript: a name was found among the exports alone, and not in the file's own scope. */
  exportedOnly?: boolean;
}

export type CallOutcome =
  | { kind: "returned"; value: Value }
  | { kind: "raised"; error: RaisedError }
  /** The step could not be made, so the error is no answer: an abstract class, a call of `exit`. */
  | { kind: "aborted"; error: RaisedError; during?: "initialiser" | "arguments" }
  /**
   * `known` are the names that the student defined where this one was looked for. With `className`,
   * it is that class which is missing.
   */
  | { kind: "missing"; known: string[]; found?: Misplaced; className?: string }
  /** None of these declarations takes the arguments. Without `misfit`, none takes as many. */
  | { kind: "signature"; signatures: string[]; misfit?: Misfit }
  /** Without `most`, there is no upper bound. `stack` points at the definition. */
  | {
      kind: "arity";
      least: number;
      most?: number;
      keywords?: number;
      stack: string;
      lacksSelf?: boolean;
    }
  /** No parameter is free to take the keyword argument `name`. `known` are the parameters. */
  | { kind: "keyword"; name: string; known: string[]; stack: string };

/** How a name is defined, when it cannot be called as the step calls it. */
export type Misplaced =
  | ("private" | "top-level" | "static" | "instance" | "other-kind")
  | ("not-static" | "private-class" | "private-constructor" | "abstract" | "uncompiled");

/** A value that a declared type cannot hold. It is an argument, counted from 0, or lies inside one. */
export interface Misfit {
  argument: number;
  value: string;
  type: string;
}

/** A call in the student's language, from a runner that knows the declared types. */
export interface CallSource {
  shown: string;
  /** A whole program that makes the call, and prints what the case checks. */
  program?: string;
}

export interface RaisedError {
  /** Its class, and then the classes that this inherits from. */
  classes: string[];
  message: string;
  /** The text that it was made with, where the language prints another: KeyError adds quotes. */
  given?: string;
  /** Frames, as the language itself prints them. */
  stack: string;
}

/** How a language writes values, and what it calls them. */
export interface Notation {
  literal(value: Value): string;
  /** With the article: "an Array". A tag is here only if the language has that type. */
  kinds: Record<Exclude<Value["type"], "other">, string> & Partial<Record<ListTag, string>>;
}
