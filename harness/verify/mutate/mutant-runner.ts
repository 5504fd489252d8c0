import type { ComparedRun, Input } from "../../model/assignment.ts";
import type { Answer } from "../../model/reference.ts";
import type { Answers } from "../../reference/answers.ts";
import { MutantPlayer } from "../../reference/module/mutant-player.ts";
import type { ReferenceSource } from "../../reference/module/protocol.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import { digestOf } from "../../support/digest.ts";
import { type Demand, judgeAnswer } from "../judge-answer.ts";
import { expectedOf } from "../suite-inputs.ts";
import type { Mutant } from "./instrument.ts";

/** An input to try mutants on, with what the unchanged reference made of it. */
export interface Probe extends Demand {
  answer: Answer;
  digest: string;
  reached: ReadonlySet<string>;
  steps: number;
}

/** The first of these probes that the mutant fails, as a student's program would. */
export type Kill = <P extends Probe>(
  mutant: Mutant,
  probes: readonly P[],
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
  /** The mutants whose code runs when the module loads. Known after the first probe. */
  reachedAtLoad: ReadonlySet<string> = new Set();
  readonly #tracer: MutantPlayer;
  #slowestMs = 0;

  constructor(
    private readonly reference: Required<ReferenceSource>,
    private readonly answers: Answers,
    private readonly jobs: number,
  ) {
    this.#tracer = new MutantPlayer(reference, traceDeadlineMs);
  }

  async probe(task: ComparedRun, input: Input): Promise<Probe> {
    const { answer, reached, reachedAtLoad, steps, ms } = await this.#tracer.trace(input);
    if (this.reachedAtLoad.size === 0) this.reachedAtLoad = new Set(reachedAtLoad);
    this.#slowestMs = Math.max(this.#slowestMs, ms);
    const demand = { task, input, expected: expectedOf(task, answer) };
    return { ...demand, answer, digest: digestOf(answer), reached: new Set(reached), steps };
  }

  reaches({ reached }: Probe, { id }: Mutant): boolean {
    return reached.has(id) || this.reachedAtLoad.has(id);
  }

  /** Works through `items` with a worker for each job, or with fewer. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, kill: Kill) => Promise<Result>,
    width = this.jobs,
  ): Promise<Result[]> {
    const deadlineMs = Math.round(spareMs + slowdown * this.#slowestMs);
    const newPlayer = (): MutantPlayer => new MutantPlayer(this.reference, deadlineMs);
    const idle: MutantPlayer[] = [];
    try {
      return await mapAtOnce(items, width, (item) => {
        const player = idle.pop() ?? newPlayer();
        const kill: Kill = (mutant, probes) => this.#kill(player, mutant, probes);
        return work(item, kill).finally(() => idle.push(player));
      });
    } finally {
      await Promise.all(idle.map((player) => player.close()));
    }
  }

  close(): Promise<void> {
    return this.#tracer.close();
  }

  // Most mutants fail at once, so the batches start small.
  async #kill<P extends Probe>(
    player: MutantPlayer,
    { id }: Mutant,
    probes: readonly P[],
  ): Promise<P | undefined> {
    const play = player.start(id);
    for (let from = 0, size = 1; from < probes.length; size = Math.min(2 * size, largestBatch)) {
      const batch = probes.slice(from, from + size);
      from += size;
      const given = await Promise.all(
        batch.map(({ input, steps }) => play(input, spareSteps + slowdown * steps)),
      );
      for (const [index, probe] of batch.entries()) {
        if (await this.#fails(probe, given[index])) return probe;
      }
    }
    return undefined;
  }

  async #fails(probe: Probe, answer: Answer | undefined): Promise<boolean> {
    if (!answer) return true;
    if (digestOf(answer) === probe.digest) return false;
    return (await judgeAnswer(this.answers, probe, answer)) !== undefined;
  }
}
