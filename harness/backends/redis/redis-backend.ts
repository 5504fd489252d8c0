import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { Queue } from "bullmq";
import { checkAndPack } from "../../grade/packed/unpack-assignment.ts";
import { type Assignment, casesOf } from "../../model/assignment.ts";
import type { Verdict } from "../../model/report.ts";
import { needsOf } from "../../sandbox/machine-digest.ts";
import type { AssignmentGrader, Backend } from "../backend.ts";
import type { RedisAddress } from "./address.ts";
import { BundleStore } from "./bundle-store.ts";
import { openConnection, type Warn } from "./connection.ts";
import { bundleOf } from "./file-bundle.ts";
import { Machines } from "./machines.ts";
import { type JobData, keys, queueName, queuePrefix } from "./messages.ts";
import { RemoteJob, type Sender } from "./remote-job.ts";
import { WorkerMonitor } from "./worker-monitor.ts";

/** Grading by the workers behind a Redis. It fails at once if that Redis cannot be reached. */
export async function redisBackend(address: RedisAddress, warn: Warn): Promise<Backend> {
  const id = randomUUID();
  const connection = await openConnection(address, keys.sender(id), warn);
  const { redis, listener } = connection;
  const replies = new EventEmitter().setMaxListeners(0);
  listener.on("message", (_channel, job) => replies.emit(job));
  const queue = new Queue<JobData>(queueName, {
    connection: redis,
    prefix: queuePrefix,
    skipVersionCheck: true,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 100 } },
  });
  // The monitor reports an outage, once.
  queue.on("error", () => {});
  const monitor = new WorkerMonitor(connection, address, warn);
  await monitor.start();
  const sender = { id, redis, queue, store: new BundleStore(redis), monitor, replies };
  return {
    open: (assignment) => openRemotely(assignment, sender),
    requireReady: () => monitor.requireReady(),
    async close() {
      monitor.close();
      await queue.close();
      connection.close();
    },
  };
}

async function openRemotely(assignment: Assignment, sender: Sender): Promise<AssignmentGrader> {
  const { redis, monitor, store } = sender;
  const { packed, reference } = await checkAndPack(assignment);
  const bundle = await bundleOf(packed.files);
  const positions = new Map(casesOf(assignment).map((each, index) => [each, index]));
  const machines = new Machines(redis, monitor, needsOf(assignment));
  return {
    assignment,
    get isolation() {
      return monitor.workers.some(({ isolation }) => isolation === "none") ? "none" : "sandbox";
    },
    // One more than each worker takes hides the round trip. Any more would wait in Redis, where a
    // pre-test cannot overtake them.
    get capacity() {
      return monitor.workers.reduce((total, { capacity }) => total + capacity + 1, 0) || 1;
    },
    referenceDigest: reference?.digest,
    async machines() {
      await monitor.requireReady().catch(() => {});
      return machines.digests();
    },
    async judge(submission, cases) {
      const work = await bundleOf(submission.files);
      const order = {
        assignment: bundle.digest,
        submission: work.digest,
        yamlPath: packed.yamlPath,
        notices: submission.notices,
        cases: cases.map((each) => positions.get(each) ?? -1),
      };
      const job = new RemoteJob(sender, order, [bundle, work]);
      const { kind: _, verdicts, ...rest } = await store.holding(work, () => job.run());
      return {
        ...rest,
        verdicts: new Map(cases.map((each, at) => [each, verdicts[at] ?? noVerdict])),
      };
    },
    close: async () => {},
  };
}

const noVerdict: Verdict = {
  status: "error",
  message: "The worker gave no verdict for this case.",
};
