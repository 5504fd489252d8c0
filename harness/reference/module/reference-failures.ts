import { digestOf } from "../../support/digest.ts";
import { GraderError } from "../../support/errors.ts";
import { referenceError, subjectOf } from "../reference-error.ts";
import type { Question, ReferenceFailure } from "./protocol.ts";

// One bad input costs only its own case. A second suggests that many more will follow.
const failuresBeforePause = 2;
const pauseInDeadlines = 6;

/** Remembers what hung or killed a worker, so that a whole suite or class does not wait on it. */
export class ReferenceFailures {
  readonly #byQuestion = new Map<string, GraderError>();
  readonly #bySubject = new Map<string, { count: number; at: number; failure: ReferenceFailure }>();

  constructor(private readonly deadlineMs: number) {}

  record(failure: ReferenceFailure, question: Question): GraderError {
    const error = referenceError(failure, question);
    const subject = scopeOf(question);
    const count = (this.#bySubject.get(subject)?.count ?? 0) + 1;
    this.#byQuestion.set(keyOf(question), error);
    this.#bySubject.set(subject, { count, at: performance.now(), failure });
    return error;
  }

  /** Why this question is not worth asking now, if it is not. */
  refusalOf(question: Question): GraderError | undefined {
    const subject = subjectOf(question);
    if (this.#byQuestion.size === 0 || question.kind === "describe" || question.kind === "forget")
      return undefined;
    const failures = this.#bySubject.get(scopeOf(question));
    const own = this.#byQuestion.get(keyOf(question));
    const isPaused =
      failures &&
      failures.count >= failuresBeforePause &&
      performance.now() < failures.at + this.deadlineMs * pauseInDeadlines;
    if (own || !isPaused) return own;
    const { where, what } = failures.failure;
    return new GraderError(
      `${where}: ${subject} was not asked about this input, because it ${what} on others`,
      { hint: "The first of these errors shows an input that causes it." },
    );
  }
}

// What hangs a checker is a student's output, which says nothing about the next student's.
function scopeOf(question: Question): string {
  return `${subjectOf(question)} ${"submission" in question ? question.submission : ""}`;
}

function keyOf(question: Question): string {
  return digestOf({ ...question, submission: undefined });
}
