import { setTimeout as sleep } from "node:timers/promises";
import type { Ending, StepExecution } from "../../../model/execution.ts";
import { hardWallMs } from "../../rules.ts";
import { captureOutput } from "../capture-output.ts";
import type { Cleaner } from "../cleaner.ts";
import { type Launch, launch, reasonNotStarted } from "../launch.ts";
import { Meter } from "../meter.ts";
import { ProcessFamily, type Reading } from "../process-family.ts";
import { processTable } from "../system-table.ts";

// As in ../../supervisor/steps.c.
const patienceCpuMs = 1000;
const idleLooks = 2;

/** What the steps of one run know of each other. */
export interface Company {
  started: RunningStep[];
  cleaner: Cleaner;
  closing: AbortSignal;
}

/** One step, from its start until nothing of it is left. */
export class RunningStep {
  readonly ended: Promise<Omit<StepExecution, "files">>;
  /** Set once it has ended. */
  execution: Omit<StepExecution, "files"> | undefined;
  hasListened = false;
  /** Whether its wall time runs. That of a server which listens does not. */
  isAwaited = true;
  #wasStopped = false;
  #isOver = false;
  #isDaemon = false;
  #reading: Reading | undefined;
  #idleLooks = 0;
  #freeCpuMs = 0;
  #pid: number | undefined;

  constructor(
    private readonly start: Launch,
    private readonly isServer: boolean,
    private readonly company: Company,
  ) {
    this.ended = this.#watch();
    // Whoever reports the step awaits it, but perhaps only after it has failed.
    this.ended.catch(() => {
      this.#isOver = true;
    });
  }

  get isRunning(): boolean {
    return !this.execution && !this.#isOver;
  }

  /** Waits until it has ended, or `isDone`. */
  async until(isDone: () => boolean | Promise<boolean>): Promise<void> {
    while (this.isRunning && !(await isDone()))
      await Promise.race([this.ended, sleep(processTable.periodMs)]);
  }

  /** A server may still crash, or write a file, after its client has gone. */
  async letRest(): Promise<void> {
    const used = (): number => this.#reading?.cpuMs ?? 0;
    const [usedBefore, freeBefore] = [used(), this.#freeCpuMs];
    const lateAt = performance.now() + hardWallMs(this.start.limits);
    this.#idleLooks = 0;
    this.#freeCpuMs += 2 * patienceCpuMs;
    await this.until(
      () =>
        this.#idleLooks >= idleLooks ||
        used() - usedBefore >= patienceCpuMs ||
        performance.now() > lateAt,
    );
    this.#freeCpuMs = freeBefore + used() - usedBefore;
  }

  async stop(): Promise<void> {
    if (this.isRunning) {
      this.#wasStopped = true;
      if (this.isServer && this.#pid !== undefined && terminate(-this.#pid)) await this.letRest();
      this.#isOver = true;
    }
    await this.ended;
  }

  async #watch(): Promise<Omit<StepExecution, "files">> {
    const { folder, limits } = this.start;
    const { cleaner, closing, started } = this.company;
    const output = captureOutput(folder, limits.output);
    const meter = new Meter(limits);
    const program = launch(this.start);
    const isOver = (): boolean => this.#isOver || closing.aborted || output.isFlooded();
    let limit: Ending | undefined;
    this.#pid = program.pid;
    if (program.pid !== undefined) {
      const family = new ProcessFamily(program.pid, folder);
      const sample = async (memory: number): Promise<Reading> =>
        this.#charged(await family.sample(memory));
      cleaner.watch(program.pid);
      try {
        limit = await meter.watch({ sample }, program.ending, isOver);
        // A server whose program exits with 0 lasts as long as the processes that it leaves.
        const isGone = (): boolean => isOver() || !this.#reading?.isAnyAlive;
        this.#isDaemon = this.isServer && !limit && !isGone() && isSuccess(await program.ending);
        if (this.#isDaemon) limit = await meter.watch({ sample }, new Promise(() => {}), isGone);
      } finally {
        await family.kill();
        cleaner.forget(program.pid);
      }
    }
    const streams = output.finish();
    const own = await program.ending;
    const reason = reasonNotStarted(folder, own);
    if (output.isFlooded()) limit = { kind: "limit", limit: "output" };
    this.execution = {
      ending: reason ? { kind: "not-started", reason } : (limit ?? own),
      ...streams,
      ...(reason && { stderr: Buffer.alloc(0) }),
      ...meter.usage(),
      endedDuring: started.length - 1,
      wasStopped: this.#wasStopped,
      hasListened: this.hasListened,
    };
    return this.execution;
  }

  // A client is not charged while its server computes, or waits for a core.
  #charged(reading: Reading): Reading {
    this.#reading = reading;
    // One that is about to be found ended is not at rest.
    const isThere = reading.isAlive || (this.#isDaemon && reading.isAnyAlive);
    this.#idleLooks = isThere && !reading.isBusy ? this.#idleLooks + 1 : 0;
    const isAnyBusy = this.company.started.some((step) => step.isRunning && step.#reading?.isBusy);
    return {
      ...reading,
      cpuMs: reading.cpuMs - this.#freeCpuMs,
      isBusy: isAnyBusy || !this.isAwaited,
      isAlive: this.isAwaited && isThere,
    };
  }
}

function isSuccess(ending: Ending): boolean {
  return ending.kind === "exited" && ending.code === 0;
}

function terminate(pid: number): boolean {
  try {
    return process.kill(pid, "SIGTERM");
  } catch {
    return false;
  }
}
