import { randomUUID } from "node:crypto";
import type { EventEmitter } from "node:events";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { GraderError, messageOf } from "../../support/errors.ts";
import type { BundleStore } from "./bundle-store.ts";
import { isRefusal } from "./connection.ts";
import type { FileBundle } from "./file-bundle.ts";
import {
  type JobData,
  type Judged,
  keys,
  type Order,
  type Outcome,
  type Reply,
  version,
  versionMismatch,
} from "./messages.ts";
import { lookEveryMs, type WorkerMonitor } from "./worker-monitor.ts";

const mostFailures = 3;
/** Counting those that were handed back, as when a worker is slow to answer. */
const mostAttempts = 12;

/** What all the jobs of one sender share. */
export interface Sender {
  id: string;
  redis: Redis;
  queue: Queue<JobData>;
  store: BundleStore;
  monitor: WorkerMonitor;
  /** Emits a job's id when it has a reply. */
  replies: EventEmitter;
}

type Ending = Exclude<Outcome, { kind: "taken" }>;

/**
 * Sees one submission through the workers. The retries are made here and not by BullMQ, since only
 * the sender can replace what Redis has lost, and it has to give up when no worker is left.
 */
export class RemoteJob {
  private readonly id = randomUUID();
  private readonly avoid = new Set<string>();
  private attempt = 0;
  private holder: string | undefined;

  constructor(
    private readonly sender: Sender,
    private readonly order: Order,
    private readonly bundles: FileBundle[],
  ) {}

  async run(): Promise<Judged> {
    for (let failures = 0; ; ) {
      await this.sender.monitor.requireReady();
      const ending = await this.tryOnce();
      if (ending.kind === "judged" && isSound(ending)) return ending;
      if (ending.kind !== "handed-back") failures++;
      if (this.holder && ending.kind !== "handed-back") this.avoid.add(this.holder);
      if (failures < mostFailures && this.attempt < mostAttempts) continue;
      if (ending.kind === "judged") return ending;
      if (ending.kind === "failed") throw new GraderError(ending.message, { hint: ending.hint });
      throw new GraderError(`No worker finished it in ${this.attempt} tries: ${ending.reason}.`);
    }
  }

  private async tryOnce(): Promise<Ending> {
    const { id: sender, queue, store } = this.sender;
    const attempt = ++this.attempt;
    // BullMQ ignores a job whose id it has seen.
    const jobId = `${this.id}-${attempt}`;
    this.holder = undefined;
    try {
      for (const bundle of this.bundles) await store.send(bundle);
      const envelope = { version, sender, errand: this.id, attempt, avoid: [...this.avoid] };
      await queue.add("grade", { ...this.order, ...envelope }, { jobId });
      return await this.follow(jobId);
    } catch (error) {
      // A worker's own job is locked, and stays until the worker ends it or the lock runs out.
      await queue.remove(jobId).catch(() => {});
      if (error instanceof GraderError) throw error;
      // The monitor needs a look of its own to notice that Redis is gone.
      await sleep(2 * lookEveryMs);
      return isRefusal(error) && !messageOf(error).startsWith("LOADING")
        ? { kind: "failed", message: `Redis refused the job: ${messageOf(error)}` }
        : { kind: "handed-back", reason: messageOf(error) };
    }
  }

  private async follow(jobId: string): Promise<Ending> {
    const { redis, queue, monitor } = this.sender;
    for (let isIdle = false; ; ) {
      const hasReply = this.replyArrives();
      // Looked at before the replies, since a worker replies before it lets go of a job or leaves.
      const isLost = isIdle && !(await redis.exists(queue.toKey(jobId)));
      const condition = this.holder && (await monitor.conditionOf(this.holder));
      const ending = await this.readReplies();
      if (ending) return ending;
      if (condition === "gone") {
        const hint = "See the workers' logs, and whether their machines ran out of memory.";
        return { kind: "failed", message: "A worker died while it was grading this.", hint };
      }
      if (condition === "silent")
        return { kind: "handed-back", reason: "a worker stopped answering" };
      if (isLost) return { kind: "handed-back", reason: "Redis lost the job" };
      if (condition !== "live") await monitor.requireReady();
      isIdle = !(await hasReply);
    }
  }

  private async readReplies(): Promise<Ending | undefined> {
    for (;;) {
      const text = await this.sender.redis.lpop(keys.replies(this.id));
      if (text === null) return undefined;
      const reply: Reply = JSON.parse(text);
      const outcome = reply.version === version ? reply : versionMismatch(reply.version, version);
      // A worker that was given up on may only have been slow, and its verdicts are as good as any.
      if (outcome.kind === "judged" && isSound(outcome)) return outcome;
      if (reply.attempt !== this.attempt) continue;
      this.holder = reply.worker;
      if (outcome.kind !== "taken") return outcome;
    }
  }

  private replyArrives(): Promise<boolean> {
    const signal = AbortSignal.timeout(2 * lookEveryMs);
    return once(this.sender.replies, this.id, { signal }).then(
      () => true,
      () => false,
    );
  }
}

function isSound({ verdicts }: Judged): boolean {
  return verdicts.every(({ status }) => status !== "error");
}
