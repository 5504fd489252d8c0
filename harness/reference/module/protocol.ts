import type { CheckerVerdict, InteractorEnd, ReferenceDescription } from "../../model/reference.ts";
import type { WireAnswer, WireInput } from "../wire.ts";
import type { WireReply } from "../wire-dialogue.ts";

// The grader writes lines of JSON to the standard input of the reference's process: a Setup, then
// Questions. The worker thread writes Replies, and the watchdog a ReferenceFailure when it ends the process.
export const repliesFd = 3;
export const crashNoteFd = 4;

export const workerScript = "dist/reference-worker.js";

export interface Setup {
  reference: ReferenceSource;
  deadlineMs: number;
}

/** What the worker can be asked. Plain JSON, so that a question is also its own cache key. */
export type Question =
  | { kind: "describe" }
  | { kind: "answer"; input: WireInput }
  | {
      kind: "check";
      checker: string;
      input: WireInput;
      expected?: WireAnswer;
      actual: WireAnswer;
      submission?: number;
    }
  | {
      kind: "interact";
      interactor: string;
      session: number;
      /** Only in a session's first question. */
      input?: WireInput;
      shown: string;
      hasEnded: boolean;
      submission?: number;
    }
  | { kind: "forget"; session: number }
  | { kind: "generate"; generator: string; seed: number; count: number }
  | { kind: "simpler"; of: SampleAddress; from: number }
  | { kind: "trace"; input: WireInput }
  /** The module is loaded afresh whenever `load` differs from that of the question before. */
  | { kind: "mutant"; mutant: string; load: number; stepLimit: number; input: WireInput };

export interface Results {
  describe: Omit<ReferenceDescription, "digest" | "files" | "checkerFiles">;
  answer: WireAnswer;
  check: CheckerVerdict;
  interact: WireStep;
  forget: null;
  generate: WireInput[];
  /** A page of simpler inputs. An empty one is the end. */
  simpler: WireInput[];
  trace: Trace & { answer: WireAnswer };
  /** `null`: it threw, or ran past its limit. */
  mutant: WireAnswer | null;
}

export type WireStep = { kind: "send"; reply: WireReply } | InteractorEnd;

/** What the unchanged reference did for one input. */
export interface Trace {
  /** The mutants whose code ran for this answer, and those whose code ran when the module loaded. */
  reached: string[];
  reachedAtLoad: string[];
  /** How often it passed a place where a mutant could be: a clock that no other work disturbs. */
  steps: number;
  ms: number;
}

export type Ask = <Q extends Question>(question: Q) => Promise<Results[Q["kind"]]>;

/** Enough to make a sample again: its position among the generated, then among the simpler ones. */
export interface SampleAddress {
  generator: string;
  seed: number;
  path: number[];
}

/** Which module a worker loads. */
export interface ReferenceSource {
  path: string;
  /** The name of the checker that is the module's default export, if it is no reference. */
  checker?: string;
  /** By path: code with switches for mutants, which replaces what the file holds. */
  instrumented?: Record<string, string>;
}

export type InstrumentedSource = Required<Omit<ReferenceSource, "checker">>;

/** The worker says "started", then "loaded", then replies to each question in the order asked. */
export type Reply = Outcome & {
  /** The files first read since the last reply, with their fingerprints. */
  read?: [path: string, fingerprint: string][];
  printed?: string;
};

export type Outcome =
  | { kind: "started" }
  | { kind: "loaded" }
  | { kind: "result"; json: string }
  /** Of one question. */
  | { kind: "failed"; failure: ReferenceFailure }
  /** Of the module as a whole: it does not load, or it threw outside any question. */
  | { kind: "broken"; failure: ReferenceFailure };

export interface ReferenceFailure {
  /** "file:line", or the reference's file alone. */
  where: string;
  /** Reads on from its subject: "threw TypeError: …". */
  what: string;
  hint?: string;
  /** The reference does not define what it would take to answer. */
  isGap?: boolean;
}
