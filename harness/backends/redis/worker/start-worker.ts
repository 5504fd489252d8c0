import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { LocalBackend } from "../../local/local-backend.ts";
import type { RedisAddress } from "../address.ts";
import { openConnection, reconnectEveryMs, type Warn } from "../connection.ts";
import { answerInquiries } from "../machines.ts";
import { type JobData, keys, queueName, queuePrefix, version } from "../messages.ts";
import { silentAfterMs, startHeartbeat } from "../presence.ts";
import { JobRunner } from "./job-runner.ts";

/** Grades jobs from the queue with `backend`, until it is closed. */
export async function startWorker(
  address: RedisAddress,
  backend: LocalBackend,
  warn: Warn,
): Promise<{ close(): Promise<void> }> {
  const id = `${hostname()}-${process.pid}-${randomUUID().slice(0, 8)}`;
  const { capacity, isolation } = backend;
  const connection = await openConnection(address, keys.worker(id), warn);
  try {
    const { redis } = connection;
    const runner = new JobRunner(id, redis, backend, warn);
    answerInquiries(connection, backend.machineDigest);
    const stopHeartbeat = await startHeartbeat(redis, { id, capacity, isolation, version });
    const worker = takeJobs(address, runner, capacity);
    reportOutages(redis, address.shown, warn);
    return {
      async close() {
        // BullMQ's own graceful close would wait for ever for a Redis that is gone.
        await worker.pause(true);
        await runner.end();
        stopHeartbeat();
        await worker.close(true);
        connection.close();
      },
    };
  } catch (error) {
    connection.close();
    throw error;
  }
}

function takeJobs(
  { options }: RedisAddress,
  runner: JobRunner,
  concurrency: number,
): Worker<JobData> {
  const retryStrategy = (): number | null => (runner.isEnding ? null : reconnectEveryMs);
  const worker = new Worker<JobData>(queueName, (job, token) => runner.take(job, token), {
    connection: { ...options, keepAlive: 5000, disconnectTimeout: 0, retryStrategy },
    prefix: queuePrefix,
    concurrency,
    skipVersionCheck: true,
    runRetryDelay: reconnectEveryMs,
    // The longest that an idle worker takes to find its way back after Redis has lost its state.
    drainDelay: 1,
    lockDuration: silentAfterMs,
    lockRenewTime: 2000,
    stalledInterval: 1000,
    // A stalled job is only cleared away. Its sender makes the next attempt.
    maxStalledCount: 0,
  });
  // An outage is reported once, below, and a job's sender notices what became of it.
  return worker.on("error", () => {});
}

function reportOutages(redis: Redis, shown: string, warn: Warn): void {
  redis.once("reconnecting", () => {
    warn(`Redis cannot be reached at ${shown}. This worker waits for it.`);
    redis.once("ready", () => {
      warn("Redis is back.");
      reportOutages(redis, shown, warn);
    });
  });
}
