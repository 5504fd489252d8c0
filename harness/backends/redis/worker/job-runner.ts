import { setTimeout as sleep } from "node:timers/promises";
import { type Job, WaitingError } from "bullmq";
import type { Redis } from "ioredis";
import { keptUntilDone, settledWithin } from "../../../support/concurrency.ts";
import type { Backend } from "../../backend.ts";
import { BundleStore } from "../bundle-store.ts";
import type { Warn } from "../connection.ts";
import {
  type Envelope,
  type JobData,
  keys,
  type Outcome,
  type Reply,
  version,
} from "../messages.ts";
import { readPresence } from "../presence.ts";
import { gradeJob } from "./grade-job.ts";
import { OpenAssignments } from "./open-assignments.ts";

const finishWithinMs = 5000;
const standAsideMs = 200;
const repliesKeptSeconds = 5 * 60;

/** The jobs that one worker takes, from its start until it is stopped. */
export class JobRunner {
  isEnding = false;
  private readonly store: BundleStore;
  private readonly assignments: OpenAssignments;
  private readonly underWay = new Set<Promise<void>>();
  private readonly handBacks = new Set<() => void>();

  constructor(
    private readonly id: string,
    private readonly redis: Redis,
    backend: Backend,
    private readonly warn: Warn,
  ) {
    this.store = new BundleStore(redis);
    this.assignments = new OpenAssignments(backend, this.store);
  }

  async take(job: Job<JobData>, token?: string): Promise<void> {
    if ((await this.isForAnother(job.data)) || this.isEnding) {
      await job.moveToWait(token);
      // While this slot rests, it cannot take the job again.
      await sleep(standAsideMs);
      throw new WaitingError();
    }
    await keptUntilDone(this.underWay, this.work(job.data));
  }

  /** Gives the jobs a few seconds to finish, and hands the rest back. */
  async end(): Promise<void> {
    this.isEnding = true;
    const finished = Promise.allSettled(this.underWay);
    await settledWithin(finished, finishWithinMs);
    // Before the sandboxes close, so that no program's being ended can pass for a verdict.
    for (const handBack of this.handBacks) handBack();
    await finished;
    await this.assignments.close();
  }

  private async isForAnother({ avoid }: Envelope): Promise<boolean> {
    if (!avoid.includes(this.id)) return false;
    return (await readPresence(this.redis)).live.some(({ id }) => !avoid.includes(id));
  }

  private async work(job: JobData): Promise<void> {
    const isAwaited = await this.reply(job, { kind: "taken" });
    if (!isAwaited) return;
    const outcome = await new Promise<Outcome>((resolve) => {
      const handBack = (): void => resolve({ kind: "handed-back", reason: "a worker was stopped" });
      if (this.isEnding) return handBack();
      this.handBacks.add(handBack);
      void gradeJob(job, this.assignments, this.store)
        .then(resolve)
        .finally(() => this.handBacks.delete(handBack));
    });
    const problem = problemOf(outcome);
    if (problem) this.warn(`A job could not be graded: ${problem}`);
    await this.reply(job, outcome);
  }

  /** Tells whether the sender is still there to hear it. */
  private async reply(
    { sender, errand: job, attempt }: Envelope,
    outcome: Outcome,
  ): Promise<boolean> {
    const message: Reply = { ...outcome, version, worker: this.id, attempt };
    const [, , listeners] = await Promise.all([
      this.redis.rpush(keys.replies(job), JSON.stringify(message)),
      this.redis.expire(keys.replies(job), repliesKeptSeconds),
      this.redis.publish(keys.sender(sender), job),
    ]);
    return listeners > 0;
  }
}

function problemOf(outcome: Outcome): string | undefined {
  if (outcome.kind === "failed") return outcome.message;
  if (outcome.kind !== "judged") return undefined;
  return outcome.verdicts.find(({ status }) => status === "error")?.message;
}
