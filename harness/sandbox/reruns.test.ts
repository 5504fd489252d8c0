import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import * as machine from "../host/machine.ts";
import type { Sandbox } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { grade, outcomes } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";
import { backEnds, run } from "./fixtures/back-ends.ts";
import { Turns } from "./turns.ts";

vi.mock("../host/machine.ts", { spy: true });

let markers = 0;
/** A short time to sleep that no other process has on its command line. */
const newMarker = () => `0.9${process.pid}${Date.now()}${markers++}`;

async function signalSleeper(marker: string, signal: string): Promise<void> {
  const pid = await vi.waitUntil(
    async () => {
      const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,args="]);
      return new RegExp(`^ *(\\d+) sleep ${marker}$`, "m").exec(stdout)?.[1];
    },
    { timeout: 60_000, interval: 1 },
  );
  process.kill(Number(pid), signal);
}

describe.each(backEnds.slice(0, 2))("a run that is killed: $name", ({ open }) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await open(2);
  });
  afterAll(() => sandbox.close());

  test.each([
    ["SIGKILL", "exec sleep TIME"],
    ["SIGTERM", "exec sleep TIME"],
    ["SIGKILL", "sleep TIME; true"],
  ])("is repeated after %s from outside, in `%s`", async (signal, script) => {
    const marker = newMarker();
    const running = run(sandbox.open(noFiles), script.replace("TIME", marker));
    await signalSleeper(marker, signal);
    expect(await running).toMatchObject({ ending: { kind: "exited", code: 0 }, err: "" });
  });

  /** Is killed once, in the sleep after its first reply. */
  async function killedConversation(prompt: string) {
    const marker = newMarker();
    const onWait = vi.fn(async (_: Buffer, index: number) => Buffer.from(`${index}\n`));
    const conversation = { over: "pipes" as const, replies: [], onWait };
    const script = `echo ${prompt}; read a; sleep ${marker} || exit; read b; echo $a $b`;
    const running = run(sandbox.open(noFiles), script, { conversation });
    await signalSleeper(marker, "SIGKILL");
    return { ...(await running), asked: onWait.mock.calls.length };
  }

  test("gets the same replies again, without a second question", async () => {
    expect(await killedConversation("same")).toMatchObject({ out: "same\n0 1\n", asked: 2 });
  });

  test("is a grader error when its conversation cannot be repeated", async () => {
    await expect(killedConversation("$$")).rejects.toThrow("printed something else");
  });

  test("keeps its ending when it kills itself every time", async () => {
    const { ending } = await run(sandbox.open(noFiles), "kill -9 $$");
    expect(ending).toEqual({ kind: "signalled", signal: "SIGKILL" });
  });

  test("is a grader error when the kernel runs out of memory every time", async () => {
    let kills = 0;
    await vi.mocked(machine.outOfMemoryKills).withImplementation(
      () => ++kills,
      () =>
        expect(run(sandbox.open(noFiles), "kill -9 $$"))
          .rejects.toThrow("out of memory")
          .then(() => {}),
    );
  });
});

for (const isolation of ["best", "none"]) {
  testWith("make")(`a Makefile that kills its parent fails its build: ${isolation}`, async () => {
    const assignment = "build: make\nrun: ./a\ncases: [{ name: a, expect: { exit: 0 } }]";
    const report = await grade(assignment, { Makefile: "a:\n\tkill -9 $$PPID\n" }, { isolation });
    expect([report.score, outcomes(report)]).toEqual([0, { a: "build" }]);
  });
}

test.each(["mkdir ../not-started", 'd=$(dirname "$PWD"); rm -r "$d"/*; ln -s work "$d/work"'])(
  "without the sandbox, `%s` causes no grader error",
  async (script) => {
    const sandbox = await backEnds[0].open(1);
    const { ending } = await run(sandbox.open(noFiles), script, { collect: "changes" });
    await sandbox.close();
    expect(ending).toEqual({ kind: "exited", code: 0 });
  },
);

test("a run that must be alone overlaps with no other", async () => {
  const turns = new Turns();
  const log: string[] = [];
  const take = (name: string) =>
    turns.take(name === "alone", async () => {
      log.push(`+${name}`);
      await new Promise(setImmediate);
      log.push(`-${name}`);
    });
  await Promise.all(["a", "b", "alone", "c", "d"].map(take));
  expect(log.join(" ")).toBe("+a +b -a -b +alone -alone +c +d -c -d");
});
