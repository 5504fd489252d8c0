import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { Queue } from "bullmq";
import { checkAndPack } from "../../grade/packed/unpack-assignment.ts";
import { type Assignment, type Case, casesOf } from "../../model/assignment.ts";
import type { Verdict } from "../../model/report.ts";
import { needsOf } from "../../sandbox/machine-digest.ts";
import type { Judge, Judges } from "../backend.ts";
import type { RedisAddress } from "./address.ts";
import { ParcelPost } from "./bundle-store.ts";
import { openConnection, type Warn } from "./connection.ts";
import { parcelOf } from "./file-bundle.ts";
import { Machines } from "./machines.ts";
import { type JobData, keys, queueName, queuePrefix } from "./messages.ts";
import { Errand, type Sender } from "./remote-job.ts";
import { Fleet } from "./worker-monitor.ts";

/** Grading by the workers behind a Redis. It fails at once if that Redis cannot be reached. */
export async function redisJudges(address: RedisAddress, warn: Warn): Promise<Judges> {
  const id = randomUUID();
  const connection = await openConnection(address, keys.sender(id), warn);
  const { redis, listener } = connection;
  const news = new EventEmitter();
  listener.on("message", (_channel, errand) => news.emit(errand, "some"));
  const queue = new Queue<JobData>(queueName, {
    connection: redis,
    prefix: queuePrefix,
    skipVersionCheck: true,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 100 } },
  });
  // The fleet reports an outage, once.
  queue.on("error", () => {});
  const fleet = new Fleet(connection, address, warn);
  await fleet.start();
  const sender = { id, redis, queue, post: new ParcelPost(redis), fleet, news };
  return {
    open: (assignment) => openJudge(assignment, sender),
    requireReady: () => fleet.requireReady(),
    async close() {
      fleet.close();
      await queue.close();
      connection.close();
    },
  };
}

async function openJudge(assignment: Assignment, sender: Sender): Promise<Judge> {
  const { redis, fleet, post } = sender;
  const { packed, reference } = await checkAndPack(assignment);
  const parcel = await parcelOf(packed.files);
  const positions = new Map(casesOf(assignment).map((each, index) => [each, index]));
  const machines = new Machines(redis, fleet, needsOf(assignment));
  return {
    assignment,
    get isolation() {
      return fleet.workers.some(({ isolation }) => isolation === "none") ? "none" : "sandbox";
    },
    // One more than each worker takes hides the round trip. Any more would wait in Redis, where a
    // pre-test cannot overtake them.
    get capacity() {
      return fleet.workers.reduce((total, { capacity }) => total + capacity + 1, 0) || 1;
    },
    referenceDigest: reference?.digest,
    async machines() {
      await fleet.requireReady().catch(() => {});
      return machines.digests();
    },
    async judge(submission, cases) {
      const work = await parcelOf(submission.files);
      const order = {
        assignment: parcel.digest,
        submission: work.digest,
        yamlPath: packed.yamlPath,
        notices: submission.notices,
        cases: cases.map((each) => positions.get(each) ?? -1),
      };
      const errand = new Errand(sender, order, [parcel, work]);
      const { verdicts, programs, notices, isolation, machine } = await post.holding(work, () =>
        errand.run(),
      );
      return { verdicts: paired(cases, verdicts), programs, notices, isolation, machine };
    },
    close: async () => {},
  };
}

function paired(cases: readonly Case[], verdicts: readonly Verdict[]): Map<Case, Verdict> {
  return new Map(cases.map((each, index) => [each, verdicts[index] ?? noVerdict]));
}

const noVerdict: Verdict = {
  status: "error",
  message: "The worker gave no verdict for this case.",
};
