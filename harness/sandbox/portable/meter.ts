import type { Ending, Execution } from "../../model/execution.ts";
import type { Limits } from "../../model/limits.ts";
import { settledWithin } from "../../support/concurrency.ts";
import { hardWallMs } from "../rules.ts";
import type { ProcessFamily } from "./process-family.ts";
import { processTable } from "./system-table.ts";

/** Measures a running program by looking at its processes every few milliseconds. */
export class Meter {
  readonly #startedAt = performance.now();
  #lookedAt = this.#startedAt;
  #wallMs = 0;
  #idleMs = 0;
  #cpuMs = 0;
  #peakMemoryBytes = 0;
  #peakThreads = 0;

  /** A conversation knows better which sleep is the program's own, and which is for an answer. */
  constructor(
    private readonly limits: Limits,
    private readonly conversation?: { idleMs: number; askingMs: number },
  ) {}

  /** Waits until the program ends, `isOver` holds, or a limit is passed. Only the last is returned. */
  async watch(
    family: Pick<ProcessFamily, "sample">,
    ended: Promise<unknown>,
    isOver: () => boolean,
  ): Promise<Ending | undefined> {
    const settled = Promise.allSettled([ended]);
    for (;;) {
      const hasEnded = (await settledWithin(settled, processTable.periodMs)) !== undefined;
      this.#wallMs = performance.now() - this.#startedAt - (this.conversation?.askingMs ?? 0);
      const limit = await this.#look(family);
      if (limit) return { kind: "limit", limit };
      if (hasEnded || isOver()) return undefined;
    }
  }

  usage(): Pick<Execution, "reached" | "cpuMs" | "wallMs" | "peakMemoryBytes"> {
    return {
      reached: this.#peakThreads > this.limits.processes ? ["processes"] : [],
      cpuMs: this.#cpuMs,
      wallMs: this.#wallMs,
      peakMemoryBytes: this.#peakMemoryBytes,
    };
  }

  async #look(
    family: Pick<ProcessFamily, "sample">,
  ): Promise<"time" | "wall" | "memory" | undefined> {
    const { time, wall, memory } = this.limits;
    const sample = await family.sample(memory);
    const now = performance.now();
    // A longer gap means that the grader was held up, and the program may have waited on it.
    const gap = Math.min(now - this.#lookedAt, 5 * processTable.periodMs);
    this.#lookedAt = now;
    if (!sample.isBusy) this.#idleMs += gap;
    this.#cpuMs = Math.max(this.#cpuMs, sample.cpuMs);
    this.#peakMemoryBytes = Math.max(this.#peakMemoryBytes, sample.memoryBytes);
    this.#peakThreads = Math.max(this.#peakThreads, sample.threads);

    if (this.#peakMemoryBytes > memory) return "memory";
    if (this.#cpuMs > time) return "time";
    if (!sample.isAlive) return undefined;
    const idleMs = this.conversation?.idleMs ?? this.#idleMs;
    const charged = Math.min(this.#wallMs, idleMs + this.#cpuMs);
    return charged > wall || this.#wallMs > hardWallMs(this.limits) ? "wall" : undefined;
  }
}
