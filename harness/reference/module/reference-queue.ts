import { GraderError } from "../../support/errors.ts";
import { referenceError } from "../reference-error.ts";
import type { Question, ReferenceFailure, ReferenceSource, Reply } from "./protocol.ts";
import { ReferenceFailures } from "./reference-failures.ts";
import { ReferenceProcess } from "./reference-process.ts";

// Two batches are out at most, so that waiting questions do not use up the reference's memory.
const batchSize = 64;

export interface QueueOptions {
  deadlineMs: number;
  onRead(read: [path: string, fingerprint: string][]): void;
  onPrint?(text: string): void;
}

interface Job {
  question: Question;
  resolve(json: string): void;
  reject(error: GraderError): void;
}

/**
 * Puts questions to a reference, and replaces its process when that hangs or dies. Questions go out
 * in batches, but each reply comes back alone, so the oldest open question is the cause.
 */
export class ReferenceQueue {
  readonly #failures: ReferenceFailures;
  #process: ReferenceProcess | undefined;
  #isLoaded = false;
  #unsent: Job[] = [];
  readonly #sent: Job[] = [];
  #flushing: NodeJS.Immediate | undefined;
  /** Once set, this is the reply to everything. */
  #finalError: GraderError | undefined;

  constructor(
    private readonly reference: ReferenceSource,
    private readonly options: QueueOptions,
  ) {
    this.#failures = new ReferenceFailures(options.deadlineMs);
  }

  /** Resolves with the result as JSON. */
  ask(question: Question): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#unsent.push({ question, resolve, reject });
      this.#flushSoon();
    });
  }

  close(): Promise<void> {
    return this.#stop(new GraderError(`${this.reference.path}: the reference was closed`));
  }

  #flushSoon(): void {
    if (this.#unsent.length === 0 || this.#sent.length > batchSize) return;
    this.#flushing ??= setImmediate(() => this.#flush());
  }

  #flush(): void {
    this.#flushing = undefined;
    const jobs = this.#unsent.splice(0, batchSize).filter((job) => {
      const refusal = this.#finalError ?? this.#failures.refusalOf(job.question);
      if (refusal) job.reject(refusal);
      return !refusal;
    });
    this.#sent.push(...jobs);
    this.#flushSoon();
    if (jobs.length === 0) return;
    const setup = { reference: this.reference, deadlineMs: this.options.deadlineMs };
    this.#process ??= new ReferenceProcess(setup, {
      onReply: (reply) => this.#receive(reply),
      onLost: (failure) => this.#recover(failure),
    });
    this.#process.send(jobs.map(({ question }) => question));
  }

  #receive(reply: Reply): void {
    if (reply.read) this.options.onRead(reply.read);
    if (reply.printed) this.options.onPrint?.(reply.printed);
    if (reply.kind === "loaded") this.#isLoaded = true;
    else if (reply.kind === "broken") void this.#stop(this.#errorOfModule(reply.failure));
    else if (reply.kind === "result") this.#sent.shift()?.resolve(reply.json);
    else if (reply.kind === "failed") {
      const job = this.#sent.shift();
      job?.reject(referenceError(reply.failure, job.question));
    }
    this.#flushSoon();
  }

  #recover(failure: ReferenceFailure): void {
    if (!this.#isLoaded) {
      void this.#stop(this.#errorOfModule({ ...failure, what: `${failure.what} while loading` }));
      return;
    }
    const [cause, ...others] = this.#sent.splice(0);
    cause?.reject(this.#failures.record(failure, cause.question));
    this.#process = undefined;
    this.#isLoaded = false;
    this.#unsent = others.concat(this.#unsent);
    this.#flushSoon();
  }

  #errorOfModule(failure: ReferenceFailure): GraderError {
    return referenceError(failure, undefined, this.reference.checker && "the checker");
  }

  async #stop(error: GraderError): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    this.#finalError = error;
    for (const job of [...this.#sent.splice(0), ...this.#unsent.splice(0)]) job.reject(error);
    await running?.end();
  }
}
