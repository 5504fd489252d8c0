import { GraderError, messageOf } from "../../support/errors.ts";
import { closedError } from "../rules.ts";
import type { Launch } from "./bubblewrap.ts";
import type { StoredTree } from "./protocol.ts";
import { type Job, Supervisor } from "./supervisor.ts";

const mostFailures = 3;

/**
 * Shares the jobs of all workspaces among supervisors, which start when there is work for them.
 * One that has had a secret job never gets a less secret one. So there may be `size` supervisors for
 * each level of secrecy, of which `size` in all are at work.
 */
export class Pool {
  #supervisors: Supervisor[] = [];
  #waiting: Job[] = [];
  #failedStarts = 0;
  #whyNoneStarts = "";
  #isDispatchDue = false;
  #isClosed = false;

  constructor(
    private readonly launch: Launch,
    private readonly size: number,
    private readonly silenceMs: number,
  ) {}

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
        this.#supervisors.push(new Supervisor(this.launch, events, this.silenceMs));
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
      const supervisor = this.#choose(job);
      if (!supervisor) break;
      supervisor.queue(job);
      given++;
    }
    this.#waiting.splice(0, given);
    for (const supervisor of this.#supervisors) supervisor.flush();

    const [next] = this.#waiting;
    const work = this.#supervisors.reduce((sum, { load }) => sum + load, this.#waiting.length);
    const wanted = Math.min(work, this.size);
    const usable = (): number => (next ? this.#fitFor(next) : this.#supervisors).length;
    while (usable() < wanted && this.#failedStarts < mostFailures) void this.grow();
    if (next) this.#rejectStranded();
  }

  #fitFor({ secrecy }: Job): Supervisor[] {
    const same = this.#supervisors.filter((each) => each.secrecy === secrecy);
    if (same.length >= this.size) return same;
    return this.#supervisors.filter((each) => each.secrecy <= secrecy);
  }

  /** The least loaded, and among those, one of the job's secrecy that has the files already. */
  #choose(job: Job): Supervisor | undefined {
    const mayWakeOne = this.#supervisors.filter(({ load }) => load > 0).length < this.size;
    const cost = (each: Supervisor): number =>
      each.load + (each.secrecy === job.secrecy ? 0 : 0.5) + (each.holds(job.tree) ? 0 : 0.25);
    let best: Supervisor | undefined;
    for (const each of this.#fitFor(job)) {
      const isFree = each.hasRoom && (each.load > 0 || mayWakeOne);
      if (isFree && (!best || cost(each) < cost(best))) best = each;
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

  /** While any supervisor is left that may run a job, the work goes on with fewer. */
  #onFailedStart(reason: string): void {
    this.#failedStarts++;
    this.#whyNoneStarts = reason;
    this.#rejectStranded();
    this.#dispatchSoon();
  }

  #rejectStranded(): void {
    if (this.#failedStarts < mostFailures) return;
    const stranded = new Set(this.#waiting.filter((job) => this.#fitFor(job).length === 0));
    if (stranded.size === 0 && this.#supervisors.length > 0) return;
    this.#waiting = this.#waiting.filter((job) => !stranded.has(job));
    for (const job of stranded) job.reject(failure(this.#whyNoneStarts));
    // Later work gets a fresh chance, once the round that is starting supervisors is over.
    queueMicrotask(() => {
      this.#failedStarts = 0;
    });
    this.#dispatchSoon();
  }
}

function failure(reason: string): GraderError {
  return new GraderError(`The sandbox failed ${mostFailures} times in a row: ${reason}`, {
    hint: "Run `casegrade doctor`, and check that the machine has memory to spare.",
  });
}
