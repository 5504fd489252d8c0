import { GraderError, messageOf } from "../../model/errors.ts";
import { closedError } from "../rules.ts";
import type { Launch } from "./bubblewrap.ts";
import type { StoredTree } from "./protocol.ts";
import { type Job, Supervisor } from "./supervisor.ts";

const mostFailures = 3;

/** Shares the jobs of all workspaces among supervisors, which start when there is work for them. */
export class Pool {
  readonly #launch: Launch;
  readonly #size: number;
  readonly #silenceMs: number;
  #supervisors: Supervisor[] = [];
  #waiting: Job[] = [];
  #failedStarts = 0;
  #isDispatchDue = false;
  #isClosed = false;

  constructor(launch: Launch, size: number, silenceMs: number) {
    this.#launch = launch;
    this.#size = size;
    this.#silenceMs = silenceMs;
  }

  /** Starts one more supervisor. Gives the reason if it fails before it is ready. */
  grow(): Promise<string | undefined> {
    return new Promise((settle) => {
      let hasStarted = false;
      const hasRoom = (): void => {
        if (!hasStarted) {
          hasStarted = true;
          this.#failedStarts = 0;
          settle(undefined);
        }
        this.#dispatchSoon();
      };
      const failed = (reason: string, jobs: Job[]): void => {
        this.#supervisors = this.#supervisors.filter(({ state }) => state !== "ended");
        if (hasStarted) this.#retry(reason, jobs);
        else this.#onFailedStart(reason);
        settle(reason);
      };
      try {
        const events = { hasRoom, failed, gaveBack: (jobs: Job[]): void => this.#putBack(jobs) };
        this.#supervisors.push(new Supervisor(this.#launch, events, this.#silenceMs));
      } catch (error) {
        failed(messageOf(error), []);
      }
    });
  }

  submit(job: Job): void {
    if (this.#isClosed) throw closedError();
    this.#waiting.push(job);
    this.#dispatchSoon();
  }

  drop(tree: StoredTree): void {
    for (const supervisor of this.#supervisors) supervisor.drop(tree);
    this.#dispatchSoon();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const running = await Promise.all(this.#supervisors.splice(0).map((each) => each.close()));
    for (const job of [...running.flat(), ...this.#waiting.splice(0)]) job.reject(closedError());
  }

  /** Waits for the callers who were just answered, so that their next requests share a write. */
  #dispatchSoon(): void {
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    setImmediate(() => {
      this.#isDispatchDue = false;
      if (!this.#isClosed) this.#dispatch();
    });
  }

  #dispatch(): void {
    let given = 0;
    for (const job of this.#waiting) {
      const supervisor = this.#choose(job.tree);
      if (!supervisor) break;
      supervisor.queue(job);
      given++;
    }
    this.#waiting.splice(0, given);
    for (const supervisor of this.#supervisors) supervisor.flush();

    const work = this.#supervisors.reduce((sum, { load }) => sum + load, this.#waiting.length);
    const wanted = Math.min(work, this.#size);
    while (this.#supervisors.length < wanted && this.#failedStarts < mostFailures) void this.grow();
  }

  /** The least loaded, and among those, one that has the files already. */
  #choose(tree: StoredTree): Supervisor | undefined {
    const cost = (each: Supervisor): number => each.load + (each.holds(tree) ? 0 : 0.5);
    let best: Supervisor | undefined;
    for (const each of this.#supervisors) {
      if (each.hasRoom && (!best || cost(each) < cost(best))) best = each;
    }
    return best;
  }

  #putBack(jobs: Job[]): void {
    this.#waiting.unshift(...jobs);
    this.#dispatchSoon();
  }

  #retry(reason: string, jobs: Job[]): void {
    this.#failedStarts = 0;
    const [running] = jobs;
    if (running && ++running.failures >= mostFailures) jobs.shift()?.reject(failure(reason));
    this.#putBack(jobs);
  }

  /** While any supervisor is left, the work goes on with fewer. */
  #onFailedStart(reason: string): void {
    if (++this.#failedStarts >= mostFailures && this.#supervisors.length === 0) {
      for (const job of this.#waiting.splice(0)) job.reject(failure(reason));
      // Later work gets a fresh chance, once the round that is starting supervisors is over.
      queueMicrotask(() => {
        this.#failedStarts = 0;
      });
    }
    this.#dispatchSoon();
  }
}

function failure(reason: string): GraderError {
  return new GraderError(`The sandbox failed ${mostFailures} times in a row: ${reason}`, {
    hint: "Run `casegrade doctor`, and check that the machine has memory to spare.",
  });
}
