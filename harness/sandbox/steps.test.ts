import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import { bytesAt, noFiles } from "../model/files.ts";
import { defaultLimits, MB } from "../model/limits.ts";
import { backEnds, commandLinesWith, newMarker, run } from "./fixtures/back-ends.ts";

function step(script, { limits, ...extras } = {}) {
  const command = ["sh", "-c", script];
  return { command, limits: { ...defaultLimits, ...limits }, collect: [], logs: [], ...extras };
}

async function server(before, extras) {
  const trial = createServer();
  await new Promise((resolve) => trial.listen(0, "127.0.0.1", resolve));
  const { port } = trial.address();
  await new Promise((resolve) => trial.close(resolve));
  const listen = `my $s = IO::Socket::INET->new(LocalAddr => "127.0.0.1:${port}", Listen => 1); sleep`;
  const script = `${before}; exec perl -MIO::Socket::INET -e '${listen}'`;
  return step(script, { server: { port, mustExit: false }, ...extras });
}

describe.each(backEnds)("steps: $name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  let workspace: Workspace;
  beforeAll(async () => {
    sandbox = await open(1);
    workspace = sandbox.open(noFiles);
  });
  afterAll(() => sandbox.close());
  const runSteps = async (steps) => (await run(workspace, "true", { steps })).steps;

  test("each has its own streams, logs and processes, and nothing outlives the run", async () => {
    const [left, served] = [newMarker(), newMarker()];
    const steps = await runSteps([
      await server(`sleep ${served} & echo $! > pid; echo up; echo first > log`, { logs: ["log"] }),
      step(`cat >> log; sleep ${left} & echo $! > left`, {
        stdin: Buffer.from("second\n"),
        logs: ["log"],
        collect: ["pid"],
      }),
      step("kill -0 $(cat pid) && echo alive; ps -o stat= -p $(cat left) | grep -v Z; exit 3"),
    ]);
    expect(steps.map(({ stdout }) => `${stdout}`)).toEqual(["up\n", "", "alive\n"]);
    expect(steps.map(({ files }) => bytesAt(files, "log")?.toString())).toEqual([
      "first\n",
      "second\n",
      undefined,
    ]);
    expect(steps[0]).toMatchObject({ hasListened: true, wasStopped: true, endedDuring: 2 });
    expect(steps[1].files.has("pid")).toBe(true);
    expect(steps[2].ending).toEqual({ kind: "exited", code: 3 });
    expect([...(await commandLinesWith(left)), ...(await commandLinesWith(served))]).toEqual([]);
    expect((await run(workspace, "ls")).out).toBe("");
  });

  test("a limit ends the step that passed it, and no later one starts", async () => {
    const limits = { memory: 48 * MB };
    const steps = await runSteps([
      await server("true", { limits }),
      step(`exec perl -e '$x = "a" x (60 << 20); sleep'`, { limits }),
      step("true"),
    ]);
    expect(steps).toMatchObject([{ wasStopped: true }, { ending: { limit: "memory" } }]);
  });

  test.runIf(isolates)("a step that forks too much leaves the server alone", async () => {
    const limits = { processes: 8 };
    const steps = await runSteps([
      await server("true", { limits }),
      step("for i in $(seq 40); do setsid sleep 9 & done", { limits }),
      step("true", { limits }),
    ]);
    expect(steps).toMatchObject([
      { wasStopped: true, reached: [] },
      { reached: ["processes"] },
      { ending: { code: 0 }, reached: [] },
    ]);
  });
});
