import { execa } from "execa";
import { expect, onTestFinished, vi } from "vitest";
import { testWith } from "../../testing/tools.ts";
import { psTable } from "./ps-table.ts";

testWith("ps")("tells a sleeping child from a busy one, without /proc", async () => {
  const start = (script) => {
    const child = execa("sh", ["-c", script], { detached: true, reject: false });
    onTestFinished(() => child.kill("SIGKILL"));
    return child.pid;
  };
  const [sleeper, spinner] = [start("exec sleep 30"), start("while :; do :; done")];
  await vi.waitFor(async () => {
    const { factsOf } = await psTable.list();
    expect(factsOf(sleeper)).toMatchObject({
      parent: process.pid,
      session: sleeper,
      isZombie: false,
    });
    expect(factsOf(sleeper).residentBytes).toBeGreaterThan(0);
    expect([sleeper, spinner].map((pid) => psTable.isBusy(factsOf(pid)))).toEqual([false, true]);
  }, 20_000);
});
