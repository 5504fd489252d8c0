// `grade --queue`, `serve --queue` and `worker`, as an operator runs them. They mostly wait, so they
// run at once.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, vi } from "vitest";
import { freePort, startDaemon } from "../bench/daemons.ts";
import { bin, casegrade } from "../testing/cli.ts";
import { apiClient, courseYaml, makeCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { startRedis } from "../testing/redis.ts";
import { testWith } from "../testing/tools.ts";

const test = testWith("redis-server", "bwrap", "gcc");
const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 25 });

/** A class whose students hand in these scripts, which should print "ok". */
function classOf(scripts, top = "run: sh main.sh", files = {}) {
  const cwd = folderWith({
    "hw/assignment.yaml": `${top}\nlimits: { wall: 100s }\ncases: [{ name: a, expect: { stdout: "ok\\n" } }]`,
    ...Object.fromEntries(scripts.map((script, n) => [`class/s${n}/main.sh`, `${script} # ${n}`])),
    ...files,
  });
  const read = (out, path) => readFileSync(join(cwd, out, path), "utf8");
  return {
    grade: (url, out = "out") =>
      casegrade(["grade", "hw", "class", "--out", out, ...(url ? ["--queue", url] : [])], { cwd }),
    report: (n, out = "out") =>
      JSON.parse(read(out, `students/s${n}.json`), (key, value) =>
        /^(cpuMs|wallMs|peakMemoryBytes)$/.test(key) ? undefined : value,
      ),
  };
}

/** Waits until workers hold this many jobs of this attempt. */
function taken({ client }, attempt = 1, count = 1) {
  return until(async () => {
    const locks = await client.keys(`casegrade:jobs:*-${attempt}:lock`);
    expect(locks.length).toBeGreaterThanOrEqual(count);
    // The worker opens the assignment only after it has told the sender, who has read that.
    expect(await client.info("commandstats")).toContain("cmdstat_hget:");
    expect(await client.keys("casegrade:replies:*")).toEqual([]);
  });
}

describe.concurrent("--queue", () => {
  test("gives the local reports, and never prints the password", async (context) => {
    const settings = ["--maxmemory-policy", "allkeys-lru"];
    const redis = await startRedis(context, { password: "SECRET/1", settings });
    const worker = await redis.worker();
    const { grade, report } = classOf(["cat", "echo no", "kill -SEGV $$"], "", {
      "hw/assignment.yaml":
        "reference: ../lib/echo.ts\nrun: sh main.sh\ncases: [{ name: a, stdin: { file: in.txt } }]",
      "hw/in.txt": "hello\n",
      "lib/echo.ts": "export default { run: ({ stdin }) => ({ stdout: stdin }) };",
    });
    const [queued] = await Promise.all([grade(redis.url), grade(undefined, "local")]);
    expect(queued.exitCode, queued.stderr).toBe(0);
    for (const n of [0, 1, 2]) expect(report(n)).toEqual(report(n, "local"));
    expect(report(0)).toMatchObject({ score: 1, isolation: "sandbox" });
    expect(queued.stderr).toContain("may evict");

    const refused = await grade(redis.url.replace("SECRET", "SECRET2"));
    expect(refused.exitCode).toBe(2);
    expect(await worker.stop()).toBe(0);
    expect(worker.printed).toHaveLength(1);
    const said = [queued.stdout, queued.stderr, refused.stderr, worker.printed, worker.logged];
    expect(said.join()).not.toContain("SECRET");
  });

  test("says when the URL is wrong, Redis is down, or no worker is connected", async (context) => {
    const { grade } = classOf(["echo ok"]);
    expect(await grade("localhost:6379")).toMatchObject({ exitCode: 2 });
    const nowhere = `redis://127.0.0.1:${await freePort()}`;
    const serve = casegrade(["serve", makeCourse().folder, "--port", "0", "--queue", nowhere]);
    for (const { exitCode, stderr } of [await serve, await grade(nowhere)])
      expect([exitCode, stderr]).toEqual([3, expect.stringContaining("Redis cannot be reached")]);
    const alone = await grade((await startRedis(context)).url);
    expect(alone.exitCode).toBe(3);
    expect(alone.stderr).toContain("grader error: No worker is connected");
  });

  test("ends with grader errors when Redis goes down midway", async (context) => {
    const redis = await startRedis(context);
    await redis.worker();
    const { grade, report } = classOf(Array(5).fill("sleep 90"));
    const graded = grade(redis.url);
    await taken(redis);
    await redis.kill();
    expect((await graded).exitCode).toBe(3);
    expect(report(4)).toMatchObject({
      score: null,
      cases: [{ message: "Redis cannot be reached." }],
    });
  });

  test("a missing tool is a grader error, until a worker has it", async (context) => {
    const redis = await startRedis(context);
    const flags = ["--no-sandbox"];
    const lacking = await redis.worker({ flags });
    const { grade, report } = classOf(
      ["echo ok", "echo ok", "echo ok"],
      "build: course-cc main.sh\nrun: sh main.sh",
    );
    expect((await grade(redis.url)).exitCode).toBe(3);
    expect(report(0)).toMatchObject({ score: null, isolation: "none" });
    expect(report(0).cases[0].message).toContain("course-cc is not installed");
    expect(lacking.logged.filter((line) => line.includes("course-cc"))).toHaveLength(9);

    const tools = join(folderWith({ "bin/course-cc": "#!/bin/sh\n" }), "bin");
    await redis.worker({ env: { PATH: `${tools}:${process.env.PATH}` } });
    expect((await grade(redis.url)).exitCode).toBe(0);
    for (const n of [0, 1, 2]) expect(report(n)).toMatchObject({ score: 1, isolation: "sandbox" });
  });

  for (const signal of ["SIGKILL", "SIGSTOP", "SIGTERM"]) {
    test(`${signal} to one of two workers midway changes no grade`, async (context) => {
      const redis = await startRedis(context);
      const [victim] = await Promise.all([redis.worker(), redis.worker()]);
      const answers = ["ok", "no", "ok", "ok", "no", "ok", "ok", "no"];
      const { grade, report } = classOf(answers.map((answer) => `sleep 0.7; echo ${answer}`));
      const graded = grade(redis.url);
      // Each holds two jobs at most, so by the third both are at work.
      await taken(redis, 1, 3);
      victim.signal(signal);
      expect((await graded).exitCode).toBe(0);
      expect(answers.map((_, n) => report(n).score)).toEqual([1, 0, 1, 1, 0, 1, 1, 0]);
    });
  }

  test("a job that three workers die on is a grader error", async (context) => {
    const redis = await startRedis(context);
    let worker = await redis.worker();
    const { grade, report } = classOf(["sleep 90"]);
    const graded = grade(redis.url);
    for (const attempt of [1, 2, 3]) {
      await taken(redis, attempt);
      // Also after the last, or "no worker is connected" would be just as true an error.
      const next = await redis.worker();
      await redis.client.config("RESETSTAT");
      await worker.stop("SIGKILL");
      worker = next;
    }
    expect((await graded).exitCode).toBe(3);
    expect(report(0).score).toBeNull();
    expect(report(0).cases[0].message).toContain("A worker died");
  });

  test("a worker that is stopped hands back what it cannot finish", async (context) => {
    const redis = await startRedis(context);
    const worker = await redis.worker();
    const graded = classOf(["sleep 90"]).grade(redis.url);
    await taken(redis);
    await redis.worker();
    expect(await worker.stop()).toBe(0);
    await taken(redis, 2);
    const [job] = await redis.client.keys("casegrade:jobs:*-2");
    expect(JSON.parse(await redis.client.hget(job, "data")).avoid).toEqual([]);
    graded.kill();
    await graded;
  });

  test("serve waits for a worker, and all recover when Redis comes back", async (context) => {
    const redis = await startRedis(context);
    const course = makeCourse({ "course.yaml": courseYaml("pretest: open, scores: released") });
    const command = [process.execPath, bin, "serve", course.folder, "--port", "0"];
    // With nothing on its PATH and an empty cache, it could neither compile nor start a sandbox.
    const env = { PATH: "", XDG_CACHE_HOME: folderWith() };
    const server = await startDaemon([...command, "--queue", redis.url], /^http/, env);
    context.onTestFinished(() => server.stop("SIGKILL"));
    const [url] = server.printed;
    const student = apiClient(url, course.tokens.s1);
    const pretest = () =>
      casegrade(["pretest", "hw1"], {
        env: { CASEGRADE_SERVER: url, CASEGRADE_TOKEN: course.tokens.s1 },
      });
    const scored = (score) => until(async () => expect((await student.score()).score).toBe(score));

    await until(() => expect(server.logged.join()).toContain("No worker is connected"));
    expect((await student.submit({ "main.sh": "cat" })).status).toBe(201);
    expect((await pretest()).stderr).toContain("No worker is connected");
    const worker = await redis.worker();
    await until(() => expect(server.logged.join()).toContain("A worker is connected"));
    await scored(100);

    await redis.kill();
    await until(() => expect(server.logged.join()).toContain("Redis cannot be reached"));
    expect((await student.submit({ "main.sh": "echo hello | head -c 5" })).status).toBe(201);
    expect((await pretest()).stderr).toContain("Redis cannot be reached");
    await redis.restart();
    await scored(50);
    await redis.kill();
    expect(await Promise.all([server.stop(), worker.stop()])).toEqual([0, 0]);
  });
});
