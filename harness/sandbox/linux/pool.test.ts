import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { Sandbox } from "../../model/execution.ts";
import { treeOf } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import { GraderError } from "../../support/errors.ts";
import { folderWith } from "../../testing/folders.ts";
import { canSandbox, commandLinesWith, newMarker, run } from "../fixtures/back-ends.ts";
import { findProgram, findToolchain } from "../toolchain/toolchain.ts";
import { linuxSandbox } from "./linux-sandbox.ts";

const patiently = { timeout: 60_000, interval: 10 };
const childrenOf = (pid) => proc(`${pid}/task/${pid}/children`).split(" ").filter(Boolean);

function proc(path) {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** Those that this test started: the children of its bubblewraps. */
const supervisors = () => childrenOf(process.pid).flatMap(childrenOf).map(Number);

/** Waits for a supervisor, not among `spared`, that is running a program. */
const busySupervisor = (spared = []) =>
  vi.waitUntil(
    () => supervisors().find((pid) => !spared.includes(pid) && /sleep/.test(programsOf(pid))),
    patiently,
  );
const programsOf = (pid) =>
  childrenOf(pid)
    .map((id) => proc(`${id}/cmdline`))
    .join();

describe.runIf(canSandbox)("the pool of supervisors", () => {
  let sandbox: Sandbox;
  async function open(options = {}) {
    const toolchain = await findToolchain([], "user");
    sandbox = await linuxSandbox({ jobs: 1, toolchain, readable: [], hidden: [], ...options });
    return sandbox.open(treeOf({ file: "kept" }));
  }
  afterEach(async () => {
    vi.unstubAllEnvs();
    await sandbox.close();
    await vi.waitUntil(() => childrenOf(process.pid).length === 0, patiently);
  });

  test("starts supervisors only when there is work for them", async () => {
    const workspace = await open({ jobs: 3 });
    await run(workspace, "true");
    expect(supervisors()).toHaveLength(1);
    await Promise.all([1, 2, 3, 4, 5].map(() => run(workspace, "sleep 0.1")));
    expect(childrenOf(process.pid)).toHaveLength(3);
  });

  test.each([
    ["dies", "SIGKILL"],
    ["goes silent", "SIGSTOP"],
  ])("replaces one that %s, and repeats its runs", async (_, signal) => {
    const workspace = await open({ silenceMs: 2000 });
    const runs = [run(workspace, "sleep 1; cat file"), run(workspace, "cat file")];
    const first = await busySupervisor();
    process.kill(first, signal);
    expect((await Promise.all(runs)).map(({ out }) => out)).toEqual(["kept", "kept"]);
    expect(supervisors()).not.toContain(first);
  });

  test("does not take a long run for silence", async () => {
    const workspace = await open({ silenceMs: 2000 });
    expect((await run(workspace, "sleep 2.5; cat file")).out).toBe("kept");
  });

  test("gives a grader error after three failures, and serves the next run", async () => {
    const workspace = await open();
    const marker = newMarker();
    const doomed = run(workspace, ["sleep", marker]).catch((error) => error);
    const killed = [];
    while (killed.length < 3) {
      killed.push(await busySupervisor(killed));
      process.kill(killed.at(-1), "SIGKILL");
    }
    expect(await doomed).toBeInstanceOf(GraderError);
    expect(await commandLinesWith(marker)).toEqual([]);
    expect((await run(workspace, "cat file")).out).toBe("kept");
  });

  test("gives a grader error when no new one will start, and recovers when one does", async () => {
    const real = `#!/bin/sh\nexec ${findProgram("bwrap")} "$@"`;
    const folder = folderWith({ bwrap: real });
    vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
    const workspace = await open();
    writeFileSync(join(folder, "bwrap"), "#!/bin/sh\necho out of order >&2; exit 1");
    process.kill(supervisors()[0], "SIGKILL");
    await expect(run(workspace, "sleep 1")).rejects.toThrow("3 times in a row: out of order");
    writeFileSync(join(folder, "bwrap"), real);
    expect((await run(workspace, "cat file")).out).toBe("kept");
  });

  test("starts new ones after the cache was cleared", async () => {
    const cache = folderWith();
    vi.stubEnv("XDG_CACHE_HOME", cache);
    const workspace = await open({ compilerFlags: [] });
    rmSync(cache, { recursive: true });
    process.kill(supervisors()[0], "SIGKILL");
    expect((await run(workspace, "sleep 0.1; cat file")).out).toBe("kept");
  });

  test.runIf(process.getuid() === 0)("releases a workspace's files on close", async () => {
    const workspace = await open();
    const stored = () => readdirSync(`/proc/${supervisors()[0]}/root/.private/store`).length;
    await run(workspace, "true");
    const before = stored();
    const large = sandbox.open(treeOf({ "a/b": Buffer.alloc(5 * MB) }));
    await run(large, "true");
    expect(stored()).toBe(before + 1);
    large.close();
    await run(workspace, "true");
    expect(stored()).toBe(before);
  });
});
