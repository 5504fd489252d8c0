/** One process of a check, as check50 runs it. assets/check50_api.py gives the same form. */
export interface Step {
  command: string;
  env?: Record<string, string>;
  /** The suite's files that are in the folder by then, each as its digest. */
  files?: Record<string, string>;
  actions: Action[];
  /** The codes with which it must end. Null: the check does not wait for its end. */
  exits: number[] | null;
  /** As in YAML's checks, it may also die of any signal but SIGSEGV. */
  mayDie?: boolean;
  /** Of the rest of its output. All the tests of one of these lists must come out as they say. */
  tests?: (Pattern & { holds: boolean })[][];
  /** It only makes a program, or only looks at files. */
  role?: "build" | "look";
  valgrind?: boolean;
  /** The longest that the check waits for one thing. */
  seconds?: number;
}

export type Action =
  /** A null line ends the input. With `prompt`, output must come first, and is thrown away. */
  | { kind: "send"; line: string | null; prompt: boolean }
  /** Looks in the output after the last match. `shown` is an example for people. */
  | { kind: "expect"; pattern: Pattern; shown?: string | null }
  | { kind: "reject" };

export interface Pattern {
  /** In JavaScript's syntax, without a ^ at its start. */
  source: string;
  /** Whether it had that ^. */
  start?: boolean;
  /** All that it matches, if that is one text. */
  text?: string | null;
  /** Present if it is an `==`. Unless spaces were stripped, it has the texts that are equal. */
  whole?: string[];
  ignoresCase?: boolean;
  /** The source for a search that does not ignore case. */
  bothCases?: string;
}

export interface Check {
  name: string;
  /** The check that must pass first, and whose folder this one starts with. */
  dependency?: string;
  /** The steps that have made that folder. */
  earlier: Step[];
  steps: Step[];
  /** All that a student hears of a hidden check. */
  tip?: string | null;
}

/** Thrown where no case can say what a check does. */
export class Unconvertible extends Error {}
