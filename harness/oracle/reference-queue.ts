import { GraderError } from "../model/errors.ts";
import { faultError } from "./fault-error.ts";
import { Losses } from "./losses.ts";
import type { Fault, Question, ReferenceSource, Reply } from "./protocol.ts";
import { ReferenceWorker } from "./reference-worker.ts";

export interface ThreadOptions {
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
 * Puts questions to a reference, and replaces its worker when that hangs or dies. Questions go out
 * in batches, but each reply comes back alone, so the oldest open question is the one at fault.
 */
export class ReferenceThread {
  readonly #reference: ReferenceSource;
  readonly #options: ThreadOptions;
  readonly #losses: Losses;
  #worker: ReferenceWorker | undefined;
  #isLoaded = false;
  #unsent: Job[] = [];
  #sent: Job[] = [];
  /** Once set, this is the reply to everything. */
  #finalError: GraderError | undefined;

  constructor(reference: ReferenceSource, options: ThreadOptions) {
    this.#reference = reference;
    this.#options = options;
    this.#losses = new Losses(options.deadlineMs);
  }

  /** Resolves with the result as JSON. */
  ask(question: Question): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.#unsent.push({ question, resolve, reject }) === 1) setImmediate(() => this.#flush());
    });
  }

  close(): Promise<void> {
    return this.#stop(new GraderError(`${this.#reference.path}: the reference was closed`));
  }

  #flush(): void {
    const jobs = this.#unsent.splice(0).filter((job) => {
      const refusal = this.#finalError ?? this.#losses.refusalOf(job.question);
      if (refusal) job.reject(refusal);
      return !refusal;
    });
    if (jobs.length === 0) return;
    this.#worker ??= new ReferenceWorker(this.#reference, this.#options.deadlineMs, {
      onReply: (reply) => this.#receive(reply),
      onLost: (what) => this.#recover({ where: this.#reference.path, what }),
    });
    this.#sent = this.#sent.concat(jobs);
    this.#worker.send(jobs.map(({ question }) => question));
  }

  #receive(reply: Reply): void {
    if (reply.read) this.#options.onRead(reply.read);
    if (reply.printed) this.#options.onPrint?.(reply.printed);
    if (reply.kind === "loaded") this.#isLoaded = true;
    else if (reply.kind === "broken") void this.#stop(faultError(reply.fault));
    else if (reply.kind === "result") this.#sent.shift()?.resolve(reply.json);
    else if (reply.kind === "failed") {
      const job = this.#sent.shift();
      job?.reject(faultError(reply.fault, job.question));
    }
  }

  #recover(fault: Fault): void {
    if (!this.#isLoaded) {
      void this.#stop(faultError({ ...fault, what: `${fault.what} while loading` }));
      return;
    }
    const [culprit, ...innocent] = this.#sent.splice(0);
    culprit?.reject(this.#losses.record(fault, culprit.question));
    this.#worker = undefined;
    this.#isLoaded = false;
    this.#unsent = innocent.concat(this.#unsent);
    this.#flush();
  }

  async #stop(error: GraderError): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    this.#finalError = error;
    for (const job of [...this.#sent.splice(0), ...this.#unsent.splice(0)]) job.reject(error);
    await worker?.end();
  }
}
