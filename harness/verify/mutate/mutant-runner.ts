import type { ComparedRun, Input } from "../../model/assignment.ts";
import type { Answer } from "../../model/reference.ts";
import type { Answers } from "../../reference/answers.ts";
import { MutantWorker } from "../../reference/module/mutant-worker.ts";
import type { InstrumentedSource } from "../../reference/module/protocol.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import { digestOf } from "../../support/digest.ts";
import { type Demand, judgeAnswer } from "../judge-answer.ts";
import { expectedOf } from "../suite-inputs.ts";
import type { Mutant } from "./instrument.ts";

/** An input to try mutants on, with what the unchanged reference made of it. */
export interface TracedInput extends Demand {
  answer: Answer;
  digest: string;
  reached: ReadonlySet<string>;
  steps: number;
}

/** The first of these inputs that the mutant fails, as a student's program would. */
export type Kill = <P extends TracedInput>(
  mutant: Mutant,
  inputs: readonly P[],
) => Promise<P | undefined>;

// A mutant hangs when it takes this many times the original's steps. The clock is for a hang that
// takes no steps, as in a regular expression.
const slowdown = 50;
const spareSteps = 200_000;
const spareMs = 3_000;
// Tracing slows the reference, which has 10 s for an answer.
const traceDeadlineMs = 60_000;
const largestBatch = 64;

/** Runs an instrumented reference: unchanged in one worker, and its mutants in others. */
export class MutantRunner {
  /** The mutants whose code runs when the module loads. Known after the first trace. */
  reachedAtLoad: ReadonlySet<string> = new Set();
  readonly #tracer: MutantWorker;
  #slowestMs = 0;

  constructor(
    private readonly reference: InstrumentedSource,
    private readonly answers: Answers,
    private readonly jobs: number,
  ) {
    this.#tracer = new MutantWorker(reference, traceDeadlineMs);
  }

  async trace(task: ComparedRun, input: Input): Promise<TracedInput> {
    const { answer, reached, reachedAtLoad, steps, ms } = await this.#tracer.trace(input);
    if (this.reachedAtLoad.size === 0) this.reachedAtLoad = new Set(reachedAtLoad);
    this.#slowestMs = Math.max(this.#slowestMs, ms);
    const demand = { task, input, expected: expectedOf(task, answer) };
    return { ...demand, answer, digest: digestOf(answer), reached: new Set(reached), steps };
  }

  reaches({ reached }: TracedInput, { id }: Mutant): boolean {
    return reached.has(id) || this.reachedAtLoad.has(id);
  }

  /** Works through `items` with a worker for each job, or with fewer. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, kill: Kill) => Promise<Result>,
    width = this.jobs,
  ): Promise<Result[]> {
    const deadlineMs = Math.round(spareMs + slowdown * this.#slowestMs);
    const newWorker = (): MutantWorker => new MutantWorker(this.reference, deadlineMs);
    const idle: MutantWorker[] = [];
    try {
      return await mapAtOnce(items, width, (item) => {
        const worker = idle.pop() ?? newWorker();
        const kill: Kill = (mutant, inputs) => this.#kill(worker, mutant, inputs);
        return work(item, kill).finally(() => idle.push(worker));
      });
    } finally {
      await Promise.all(idle.map((worker) => worker.close()));
    }
  }

  close(): Promise<void> {
    return this.#tracer.close();
  }

  // Most mutants fail at once, so the batches start small.
  async #kill<P extends TracedInput>(
    worker: MutantWorker,
    { id }: Mutant,
    inputs: readonly P[],
  ): Promise<P | undefined> {
    const play = worker.start(id);
    for (let from = 0, size = 1; from < inputs.length; size = Math.min(2 * size, largestBatch)) {
      const batch = inputs.slice(from, from + size);
      from += size;
      const given = await Promise.all(
        batch.map(({ input, steps }) => play(input, spareSteps + slowdown * steps)),
      );
      for (const [index, traced] of batch.entries()) {
        if (await this.#fails(traced, given[index])) return traced;
      }
    }
    return undefined;
  }

  async #fails(traced: TracedInput, answer: Answer | undefined): Promise<boolean> {
    if (!answer) return true;
    if (digestOf(answer) === traced.digest) return false;
    return (await judgeAnswer(this.answers, traced, answer)) !== undefined;
  }
}
