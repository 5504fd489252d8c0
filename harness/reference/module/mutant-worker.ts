import type { Input } from "../../model/assignment.ts";
import type { Answer } from "../../model/reference.ts";
import { packInput, unpackAnswer } from "../wire.ts";
import type { InstrumentedSource, Results, Trace } from "./protocol.ts";
import { ReferenceQueue } from "./reference-queue.ts";

/** A mutant's answer. Nothing, when it throws, hangs or brings its process down. */
export type Play = (input: Input, stepLimit: number) => Promise<Answer | undefined>;

/** One long-lived worker that plays the mutants of an instrumented reference, one at a time. */
export class MutantWorker {
  #queue: ReferenceQueue | undefined;
  #loads = 0;

  constructor(
    private readonly reference: InstrumentedSource,
    private readonly deadlineMs: number,
  ) {}

  /** The unchanged reference's answer, and how it came to it. */
  async trace(input: Input): Promise<Trace & { answer: Answer }> {
    const json = await this.#open().ask({ kind: "trace", input: packInput(input) });
    const { answer, ...trace }: Results["trace"] = JSON.parse(json);
    return { ...trace, answer: unpackAnswer(answer) };
  }

  /** Loads the module afresh, with this mutant switched on. */
  start(mutant: string): Play {
    const [queue, load] = [this.#open(), this.#loads++];
    return async (input, stepLimit) => {
      try {
        const question = { kind: "mutant", mutant, load, stepLimit } as const;
        const json = await queue.ask({ ...question, input: packInput(input) });
        const answer: Results["mutant"] = JSON.parse(json);
        return answer ? unpackAnswer(answer) : undefined;
      } catch {
        // The next mutant gets another worker, so that it is not blamed for this one.
        if (this.#queue === queue) await this.close();
        return undefined;
      }
    };
  }

  async close(): Promise<void> {
    const queue = this.#queue;
    this.#queue = undefined;
    await queue?.close();
  }

  #open(): ReferenceQueue {
    const { reference, deadlineMs } = this;
    this.#queue ??= new ReferenceQueue(reference, { deadlineMs, onRead() {} });
    return this.#queue;
  }
}
