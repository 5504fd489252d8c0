import { digestOf } from "../model/digest.ts";
import { GraderError } from "../model/errors.ts";
import { faultError, subjectOf } from "./fault-error.ts";
import type { Fault, Question } from "./protocol.ts";

// One bad input costs only its own case. A second suggests that many more will follow.
const lossesBeforeRest = 2;
const restInDeadlines = 6;

/** Remembers what hung or killed a worker, so that a whole suite or class does not wait on it. */
export class Losses {
  readonly #restMs: number;
  readonly #byQuestion = new Map<string, GraderError>();
  readonly #bySubject = new Map<string, { count: number; at: number; fault: Fault }>();

  constructor(deadlineMs: number) {
    this.#restMs = deadlineMs * restInDeadlines;
  }

  record(fault: Fault, question: Question): GraderError {
    const error = faultError(fault, question);
    const subject = scopeOf(question);
    const count = (this.#bySubject.get(subject)?.count ?? 0) + 1;
    this.#byQuestion.set(keyOf(question), error);
    this.#bySubject.set(subject, { count, at: performance.now(), fault });
    return error;
  }

  /** Why this question is not worth asking now, if it is not. */
  refusalOf(question: Question): GraderError | undefined {
    const subject = subjectOf(question);
    if (this.#byQuestion.size === 0 || question.kind === "describe") return undefined;
    const losses = this.#bySubject.get(scopeOf(question));
    const own = this.#byQuestion.get(keyOf(question));
    const isResting =
      losses && losses.count >= lossesBeforeRest && performance.now() < losses.at + this.#restMs;
    if (own || !isResting) return own;
    const { where, what } = losses.fault;
    return new GraderError(
      `${where}: ${subject} was not asked about this input, because it ${what} on others`,
      { hint: "The first of these errors shows an input that causes it." },
    );
  }
}

// What hangs a checker is a student's output, which says nothing about the next student's.
function scopeOf(question: Question): string {
  return `${subjectOf(question)} ${question.kind === "check" ? question.submission : ""}`;
}

function keyOf(question: Question): string {
  return digestOf({ ...question, submission: undefined });
}
