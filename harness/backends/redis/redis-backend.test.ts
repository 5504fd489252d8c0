// Senders and workers in one process, through a real Redis.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { Queue } from "bullmq";
import { expect, vi } from "vitest";
import { KeptResults } from "../../batch/kept-results.ts";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { cacheFolder } from "../../host/cache.ts";
import { casesOf } from "../../model/assignment.ts";
import { treeOf } from "../../model/files.ts";
import { newCache } from "../../testing/caches.ts";
import { folderWith } from "../../testing/folders.ts";
import { startRedis } from "../../testing/redis.ts";
import { testWith } from "../../testing/tools.ts";
import { localBackend } from "../local/local-backend.ts";
import { parseAddress } from "./address.ts";
import { queueName, queuePrefix } from "./messages.ts";
import { redisBackend } from "./redis-backend.ts";
import { startWorker } from "./worker/start-worker.ts";

const test = testWith("redis-server");
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

async function setUp(context) {
  const redis = await startRedis(context);
  const address = parseAddress(redis.url);
  const closing = (opened) => {
    context.onTestFinished(() => opened.close());
    return opened;
  };
  const local = localBackend({ isolation: "best", jobs: 1 });
  closing(await startWorker(address, local, () => {}));
  const queue = closing(new Queue(queueName, { connection: redis.client, prefix: queuePrefix }));
  const sender = async () => closing(await redisBackend(address, () => {}));
  const open = async (backend, stdout = "ok") => {
    const yaml = `run: sh main.sh\ncases: [{ name: a, expect: { stdout: "${stdout}\\n" } }]`;
    const grader = await backend.open(
      await loadAssignment(folderWith({ "assignment.yaml": yaml })),
    );
    return async (script, files = {}) => {
      const submission = { files: treeOf({ "main.sh": script, ...files }), notices: [] };
      const { verdicts } = await grader.judge(submission, casesOf(grader.assignment));
      return [...verdicts.values()];
    };
  };
  /** Starts a grading, and holds its job in the queue until `meddle` is done with it. */
  const intercept = async (grading, meddle) => {
    await queue.pause();
    const verdicts = grading();
    await until(async () => expect(await queue.getWaiting()).toHaveLength(1));
    await meddle((await queue.getWaiting())[0]);
    await queue.resume();
    return verdicts;
  };
  return { ...redis, queue, sender, open, intercept, grade: await open(await sender()) };
}

const passed = [{ status: "passed" }];

test("a regrade runs again, and nothing piles up", async (context) => {
  const { grade, client } = await setUp(context);
  const script = "head -c 16 /dev/urandom | od -An -tx1";
  const [[first], [second]] = [await grade(script), await grade(script)];
  expect(first.status).toBe("failed");
  expect(second.diffs).not.toEqual(first.diffs);
  const fixtures = /:(worker:|jobs:(id|meta|events|marker|stalled))/;
  await until(async () => {
    const left = (await client.keys("*")).filter((key) => !fixtures.test(key));
    expect(left).toEqual([expect.stringContaining("casegrade:parcel:")]);
    expect(await client.ttl(left[0])).toBeGreaterThan(0);
  });
});

test("a job delivered twice counts once, and for its own submission", async (context) => {
  const { grade, queue, intercept } = await setUp(context);
  const twice = intercept(
    () => grade("echo ok"),
    (job) => queue.add(job.name, job.data),
  );
  expect(await twice).toMatchObject(passed);
  expect(await grade("echo no")).toMatchObject([{ status: "failed" }]);
});

test("what Redis loses or damages is sent again", async (context) => {
  const { grade, client, intercept } = await setUp(context);
  const mishaps = [
    ({ data }) => client.del(`casegrade:parcel:${data.assignment}`),
    ({ data }) => client.hset(`casegrade:parcel:${data.submission}`, "0", "echo no"),
    (job) => job.remove(),
  ];
  for (const mishap of mishaps)
    expect(await intercept(() => grade("echo ok"), mishap)).toMatchObject(passed);
});

test("50 MB travel, and only once for two gradings at a time", async (context) => {
  const { grade, client } = await setUp(context);
  const data = randomBytes(50_000_000);
  const both = [1, 2].map(() => grade('[ "$(wc -c < data)" = 50000000 ] && echo ok', { data }));
  expect(await Promise.all(both)).toMatchObject([passed, passed]);
  const received = Number(/total_net_input_bytes:(\d+)/.exec(await client.info("stats"))[1]);
  expect(received).toBeLessThan(60_000_000);
});

test("a Redis that is full gives a grader error", async (context) => {
  const { grade, client } = await setUp(context);
  await client.config("SET", "maxmemory", "3mb");
  await expect(grade("echo ok", { data: randomBytes(8_000_000) })).rejects.toThrow(/Redis.*OOM/);
});

test("senders share a Redis, and a worker keeps only a few assignments open", async (context) => {
  const { sender, open } = await setUp(context);
  const senders = [await sender(), await sender()];
  const all = [0, 1, 2, 3, 4, 5].map(async (n) => (await open(senders[n % 2], n))("echo 3"));
  const statuses = (await Promise.all(all)).map(([{ status }]) => status);
  expect(statuses).toEqual(["failed", "failed", "failed", "passed", "failed", "failed"]);
  const unpacked = readdirSync(cacheFolder(join("workers", hostname())));
  expect(unpacked.filter((name) => name.startsWith(`${process.pid}-`))).toHaveLength(4);
});

test("a worker goes on after its folder in the cache was removed", async (context) => {
  vi.stubEnv("XDG_CACHE_HOME", newCache());
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const { sender, open } = await setUp(context);
  rmSync(cacheFolder(join("workers", hostname())), { recursive: true });
  const [{ status }] = await (await open(await sender(), "new"))("echo new");
  expect(status).toBe("passed");
});

/** A Redis with no worker yet, and a grader of one case that any submission passes. */
async function withoutWorker(context) {
  const redis = await startRedis(context);
  const backend = await redisBackend(parseAddress(redis.url), () => {});
  context.onTestFinished(backend.close);
  const yaml = "run: 'true'\ncases: [{ name: a, expect: { exit: 0 } }]";
  const grader = await backend.open(await loadAssignment(folderWith({ "assignment.yaml": yaml })));
  const results = new KeptResults(grader, new Map());
  return { redis, grader, grade: () => results.grade({ files: treeOf({ a: "" }), notices: [] }) };
}

testWith("redis-server", "bwrap")("kept verdicts keep their isolation", async (context) => {
  const { redis, grader, grade } = await withoutWorker(context);
  for (const isolation of ["none", "sandbox"]) {
    const local = localBackend({ isolation, jobs: 1 });
    const worker = await startWorker(parseAddress(redis.url), local, () => {});
    try {
      await until(() => expect([grader.isolation, grader.capacity]).toEqual([isolation, 3]));
      expect(await grade()).toMatchObject({ ran: true, report: { score: 1, isolation } });
      expect(await grade()).toMatchObject({ ran: false, report: { score: 1, isolation } });
    } finally {
      await worker.close();
    }
  }
});

test("a worker of another version gives a grader error", async (context) => {
  const { redis, grade } = await withoutWorker(context);
  // The built command has a version of its own, and this process runs the source.
  await redis.worker({ flags: ["--no-sandbox"] });
  const { report } = await grade();
  expect(report.score).toBeNull();
  expect(report.cases[0].message).toContain("another version of casegrade");
});
