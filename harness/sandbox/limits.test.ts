import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import type { FileTree } from "../model/files.ts";
import { KB, MB } from "../model/limits.ts";
import { backEnds, buildLoad, commandLinesWith, newMarker, run } from "./fixtures/back-ends.ts";

const success = { kind: "exited", code: 0 };
const over = (limit) => ({ kind: "limit", limit });
const onLinux = test.runIf(process.platform === "linux");

describe.each(backEnds)("$name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  let load: FileTree;
  let workspace: Workspace;
  const ending = async (command, limits) => (await run(workspace, command, { limits })).ending;
  beforeAll(async () => {
    sandbox = await open(2);
    load = await buildLoad(sandbox);
    workspace = sandbox.open(load);
  });
  afterAll(() => sandbox.close());

  test("time: a loop under a shell is stopped, and nothing survives", async () => {
    const marker = newMarker();
    const ran = await run(workspace, `./load spin 99000 ${marker}; echo done`, {
      limits: { time: 150 },
    });
    expect(ran).toMatchObject({ ending: over("time"), out: "" });
    expect(ran.cpuMs).toBeGreaterThan(150);
    expect(await commandLinesWith(marker)).toEqual([]);
  });

  onLinux("time: zombies and orphans count", async () => {
    expect(await ending(["./load", "spin-in-zombies", "80"], { time: 150 })).toEqual(over("time"));
    const orphans = "for i in 1 2 3 4; do (./load spin 100 &); done; sleep 30";
    expect(await ending(orphans, { time: 150 })).toEqual(over("time"));
  });

  test("wall: a sleeper is stopped, and keeps what it printed", async () => {
    const ran = await run(workspace, "echo so far; sleep 30", { limits: { wall: 200 } });
    expect(ran).toMatchObject({ ending: over("wall"), out: "so far\n" });
    expect(ran.wallMs).toBeGreaterThanOrEqual(200);
  });

  test("wall: far more jobs than cores change no verdict", async () => {
    const jobs = Math.min(8 * availableParallelism(), 16);
    const crowded = await open(jobs);
    const space = crowded.open(load);
    const limits = { time: 150, wall: 150 };
    await Promise.all(Array.from({ length: jobs }, () => run(space, "sleep 0.2")));
    const runs = Array.from({ length: jobs }, () =>
      run(space, ["./load", "spin", "60"], { limits }),
    );
    const endings = (await Promise.all(runs)).map((ran) => ran.ending);
    await crowded.close();
    expect(endings).toEqual(runs.map(() => success));
  });

  test("wall: a blocked event loop causes no timeout and loses no output", async () => {
    const script = "sleep 0.1; head -c 2000000 /dev/zero";
    const runs = [1, 2, 3].map(() => run(workspace, script, { limits: { wall: 700 } }));
    await sleep(60);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900);
    for (const ran of await Promise.all(runs)) {
      expect([ran.ending, ran.stdout.length]).toEqual([success, 2_000_000]);
    }
  });

  test("memory: one process, and the sum of several", async () => {
    const limits = { memory: 48 * MB };
    expect(await ending(["./load", "hold", "64"], limits)).toEqual(over("memory"));
    expect(await ending(["./load", "hold-in-four", "20"], limits)).toEqual(over("memory"));
  });

  onLinux("memory: pages that forked children share count once", async () => {
    expect(await ending(["./load", "share-among-eight", "24"], { memory: 48 * MB })).toEqual(
      success,
    );
  });

  test("output: the limit is exact, covers both streams, and stops a flood", async () => {
    const limits = { output: 10 };
    expect(await ending("printf 12345; printf 12345 >&2", limits)).toEqual(success);
    expect(await ending("printf 12345; printf 123456 >&2", limits)).toEqual(over("output"));
    const flood = await run(workspace, ["yes"]);
    expect([flood.ending, flood.stdout.length]).toEqual([over("output"), 256 * KB]);
  });

  test("disk: the program's own write fails, and the limit is named", async () => {
    const write = (bytes) =>
      run(workspace, `head -c ${bytes} /dev/zero >out`, { limits: { disk: MB } });
    expect(await write(0.9 * 1e6)).toMatchObject({ ending: success, reached: [] });
    expect(await write(2 * MB)).toMatchObject({
      ending: { kind: "exited", code: 1 },
      reached: ["disk"],
    });
  });

  onLinux("processes: the limit is named", async () => {
    const ran = await run(workspace, ["./load", "fork", "12"], { limits: { processes: 8 } });
    expect(ran.reached).toEqual(["processes"]);
  });

  if (!isolates) return;

  describe("in the sandbox alone", () => {
    test("a peak between two looks counts, and usage is reported", async () => {
      expect(await ending(["./load", "fill", "33"], { memory: 32 * MB })).toEqual(over("memory"));
      const { peakMemoryBytes } = await run(workspace, ["./load", "fill", "40"]);
      expect(peakMemoryBytes / MB).toBeGreaterThan(39);
      expect(peakMemoryBytes / MB).toBeLessThan(48);
      expect((await run(workspace, ["./load", "spin", "30"])).cpuMs).toBeGreaterThanOrEqual(29);
    });

    test("memory is seen after the first thread has ended", async () => {
      const limits = { memory: 48 * MB };
      expect(await ending(["./load", "hold-in-thread", "64"], limits)).toEqual(over("memory"));
    });

    test("processes: fork fails at exactly the limit, which is named", async () => {
      const fork = (count) =>
        run(workspace, ["./load", "fork", count], { limits: { processes: 10 } });
      expect(await fork("5")).toMatchObject({ out: "5\n", reached: [] });
      expect(await fork("50")).toMatchObject({
        out: "9\n",
        reached: ["processes"],
        ending: success,
      });
    });

    test("processes: a program that forks without end is stopped, and the next one runs", async () => {
      const marker = newMarker();
      const limits = { processes: 12, time: 200 };
      expect(await ending(["./load", "churn", marker], limits)).toEqual(over("time"));
      expect(await commandLinesWith(marker)).toEqual([]);
      expect(await ending("true | true", limits)).toEqual(success);
    });

    test("disk: the folder, /tmp and /dev/shm share it, and empty files count", async () => {
      const limits = { disk: MB };
      const spread = "for f in a /tmp/a /dev/shm/a; do head -c 400000 /dev/zero >$f; done";
      expect((await run(workspace, spread, { limits })).reached).toEqual(["disk"]);
      const flood = "i=0; while true >$i; do i=$((i+1)); done; echo $i";
      expect(await run(workspace, flood, { limits })).toMatchObject({
        out: "1024\n",
        reached: ["disk"],
      });
    });
  });
});
