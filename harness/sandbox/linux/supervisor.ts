import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import type { Execution, Reply, RunRequest } from "../../model/execution.ts";
import { killBubblewrap, type Launch, startBubblewrap } from "./bubblewrap.ts";
import {
  ExecutionReader,
  replyTypes,
  type StoredTree,
  writeAnswer,
  writeDrop,
  writeResume,
  writeRun,
  writeStore,
  writeWarmStart,
} from "./protocol.ts";
import { StepsReader, writeSteps } from "./step-protocol.ts";
import { RequestWriter, replyReader } from "./wire.ts";

export interface Job {
  tree: StoredTree;
  request: RunRequest;
  /** Its place in `feedbackLevels`: the higher, the less students see of it. */
  secrecy: number;
  /** How many supervisors have failed while running it. */
  failures: number;
  resolve(execution: Execution): void;
  reject(error: Error): void;
}

export interface SupervisorEvents {
  /** It has started, or has finished a job. */
  hasRoom(): void;
  /** These were queued behind a slow job, and will not be run here. */
  gaveBack(jobs: Job[]): void;
  failed(reason: string, jobs: Job[]): void;
}

/** About this much work is queued ahead, so that a supervisor never waits for the grader. */
const queuedMs = 24;
const mostQueued = 48;
/** Silence is counted in ticks, not by the clock, so a blocked event loop is never taken for it. */
const silentTicks = 30;

/** The grader's end of one supervisor. */
export class Supervisor {
  state: "starting" | "ready" | "ended" = "starting";
  /** The highest of all its jobs so far. Its namespaces keep traces of them, such as process ids. */
  secrecy = 0;
  readonly #child: ChildProcess;
  readonly #channel: Socket;
  readonly #ended: Promise<unknown>;
  readonly #watchdog: NodeJS.Timeout;
  readonly #writer = new RequestWriter();
  readonly #stored = new Set<StoredTree>();
  readonly #jobs: Job[] = [];
  /** Held back while the channel is kept for answers. */
  readonly #drops: StoredTree[] = [];
  readonly #steps = new StepsReader();
  #execution = new ExecutionReader();
  #warmKey: string | undefined;
  #depth = 1;
  #silence = 0;

  constructor(
    private readonly launch: Launch,
    private readonly events: SupervisorEvents,
    silenceMs: number,
  ) {
    this.#child = startBubblewrap(launch);
    this.#channel = this.#child.stdio[3] as Socket;
    const stderr = this.#child.stderr as Socket;
    let complaint = "";
    stderr.on("data", (chunk) => {
      complaint += chunk;
    });
    this.#child.on("error", (error) => this.#fail(error.message));
    this.#ended = new Promise((resolve) => this.#child.on("close", resolve));
    this.#child.on("close", (code, signal) => {
      this.#fail(complaint.trim() || `its supervisor ended with ${signal ?? `status ${code}`}`);
    });
    const read = replyReader((type, bytes) => this.#onReply(type, bytes));
    this.#channel.on("data", (chunk) => {
      this.#silence = 0;
      read(chunk);
    });
    // A broken channel means that the supervisor has ended, which "close" reports with the reason.
    this.#channel.on("error", () => {});

    // Only the watchdog keeps the grader alive, and only while there is something to wait for.
    for (const handle of [this.#child, this.#channel, stderr]) handle.unref();
    this.#watchdog = setInterval(() => {
      this.#silence = this.#isAwaited() ? this.#silence + 1 : 0;
      if (this.#silence > silentTicks) this.#fail("its supervisor stopped answering");
    }, silenceMs / silentTicks);
  }

  get load(): number {
    return this.#jobs.length;
  }

  get hasRoom(): boolean {
    return this.state === "ready" && this.load < this.#depth && !this.#isKeptForAnswers();
  }

  holds(tree: StoredTree): boolean {
    return this.#stored.has(tree);
  }

  queue(job: Job): void {
    if (!this.holds(job.tree)) writeStore(this.#writer, job.tree);
    this.#stored.add(job.tree);
    if (job.request.steps) writeSteps(this.#writer, job.request, this.launch.path);
    this.#prepareWarmStart(job.request);
    writeRun(this.#writer, job.tree, job.request, this.launch.path);
    this.#jobs.push(job);
    this.secrecy = Math.max(this.secrecy, job.secrecy);
  }

  drop(tree: StoredTree): void {
    if (this.#isKeptForAnswers()) this.#drops.push(tree);
    else if (this.#stored.delete(tree)) writeDrop(this.#writer, tree);
  }

  /** Sends all that was queued, in one write. */
  flush(): void {
    if (this.#drops.length > 0) for (const tree of this.#drops.splice(0)) this.drop(tree);
    this.#writer.sendTo(this.#channel);
    if (this.#isAwaited()) this.#watchdog.ref();
    else this.#watchdog.unref();
  }

  /** Returns the unfinished jobs. An idle supervisor leaves nothing behind, so it is not awaited. */
  async close(): Promise<Job[]> {
    const jobs = this.#end();
    if (jobs.length === 0) return jobs;
    // On hanging up it exits, and bubblewrap follows once the last of its processes is gone.
    const timer = setTimeout(() => killBubblewrap(this.#child), 5000);
    await this.#ended;
    clearTimeout(timer);
    return jobs;
  }

  #prepareWarmStart(request: RunRequest): void {
    if (!request.warm || request.warm.key === this.#warmKey) return;
    this.#warmKey = request.warm.key;
    writeWarmStart(this.#writer, request.warm, request, this.launch.path);
  }

  #isAwaited(): boolean {
    return this.state === "starting" || this.load > 0;
  }

  /** The supervisor reads in order, so nothing may be sent between such a run and its answers. */
  #isKeptForAnswers(): boolean {
    return this.#jobs.at(-1)?.request.conversation?.onWait !== undefined;
  }

  async #answer(printed: Buffer): Promise<void> {
    const [job] = this.#jobs;
    const execution = this.#execution;
    let reply: Reply | undefined;
    try {
      reply = await job?.request.conversation?.onWait?.(printed, execution.waits.length - 1);
    } catch (error) {
      job?.reject(error as Error);
    }
    if (this.state === "ended" || execution !== this.#execution) return;
    writeAnswer(this.#writer, reply);
    this.flush();
  }

  #onReply(type: number, bytes: Buffer): void {
    if (this.state === "ended" || type === replyTypes.alive) return;
    if (type === replyTypes.ready) {
      this.state = "ready";
      this.events.hasRoom();
    } else if (type === replyTypes.slow) {
      this.#depth = 1;
      writeResume(this.#writer);
      this.events.gaveBack(this.#jobs.splice(1));
    } else if (type === replyTypes.question) {
      void this.#answer(bytes);
    } else if (type === replyTypes.step) {
      this.#steps.add(this.#execution.finish(bytes), bytes);
      this.#execution = new ExecutionReader();
    } else if (type === replyTypes.result) {
      const execution = this.#execution.finish(bytes, this.#jobs[0]?.request.conversation);
      this.#execution = new ExecutionReader();
      const fitting = Math.ceil(queuedMs / Math.max(execution.wallMs, 0.1));
      this.#depth = Math.min(2 * this.#depth, fitting, mostQueued);
      this.#jobs.shift()?.resolve(this.#steps.finish() ?? execution);
      this.events.hasRoom();
    } else {
      this.#execution.add(type, bytes);
    }
  }

  #fail(reason: string): void {
    if (this.state === "ended") return;
    killBubblewrap(this.#child);
    this.events.failed(reason, this.#end());
  }

  #end(): Job[] {
    this.state = "ended";
    clearInterval(this.#watchdog);
    this.#channel.destroy();
    return this.#jobs.splice(0);
  }
}
