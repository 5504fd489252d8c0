import { chmodSync, chownSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { newCache } from "../testing/caches.ts";
import { folderWith } from "../testing/folders.ts";
import { mustDropRoot } from "./account.ts";
import { canSandbox, commandLinesWith, newMarker } from "./fixtures/back-ends.ts";
import { toolLocations } from "./open-sandbox.ts";

const patiently = { timeout: 60_000, interval: 20 };
const isolations = canSandbox ? ["none", "sandbox"] : ["none"];
let installed: string;

// A copy of the package, where an ordinary user can read it.
beforeAll(async () => {
  installed = folderWith({ "package.json": '{"type": "module"}' });
  chmodSync(installed, 0o755);
  const sources = "harness/sandbox/supervisor";
  cpSync(packageFile(sources), join(installed, sources), { recursive: true });
  await build({
    entryPoints: [packageFile("harness/sandbox/fixtures/grader.ts")],
    outdir: installed,
    bundle: true,
    format: "esm",
    platform: "node",
    banner: {
      js: 'import { createRequire as r } from "node:module"; const require = r(import.meta.url);',
    },
  });
});

function grader(options, script, { node = process.execPath, ...rest } = {}) {
  const args = [join(installed, "grader.js"), JSON.stringify({ options, script })];
  return execa(node, args, { cwd: "/", reject: false, ...rest });
}

describe.each(isolations)("with isolation %s", (isolation) => {
  test.each(["SIGINT", "SIGTERM", "SIGKILL"])("%s to the grader leaves nothing", async (signal) => {
    const marker = newMarker();
    const tmp = folderWith();
    chmodSync(tmp, 0o755);
    const leave = process.platform === "linux" ? "setsid" : "";
    const script = `mkdir -p a/b; chmod 000 a; ${leave} sleep ${marker} & sleep ${marker}`;
    const running = grader({ isolation }, script, { env: { TMPDIR: tmp } });
    const sleepers = async () =>
      (await commandLinesWith(marker)).filter((line) => line.startsWith("sleep"));
    await vi.waitUntil(async () => (await sleepers()).length === 2, patiently);
    running.kill(signal);
    expect((await running).signal).toBe(signal);
    await vi.waitUntil(async () => (await commandLinesWith(marker)).length === 0, {
      timeout: 10_000,
    });
    expect(readdirSync(tmp)).toEqual([]);
  });

  test.runIf(mustDropRoot())("an ordinary user with a private home can grade", async () => {
    const uid = 54321;
    const home = folderWith({
      secret: "",
      "tool/lib/data": "mine",
      "tool/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"',
    });
    cpSync(newCache(), home, { recursive: true });
    for (const path of ["", ...readdirSync(home, { recursive: true })])
      chownSync(join(home, path), uid, uid);
    const script = `tool; test -e ${home}/secret && echo +home; mkdir -p a/b; chmod 000 a; ls /.private/store /proc/1/fd/`;
    const { stdout, stderr } = await grader({ isolation, commands: ["tool"] }, script, {
      node: (await toolLocations("none")).get("node"),
      uid,
      gid: uid,
      env: {
        HOME: home,
        XDG_CACHE_HOME: home,
        TMPDIR: home,
        PATH: `${home}/tool/bin:/usr/bin:/bin`,
      },
    });
    expect(stderr).toBe("");
    expect(JSON.parse(stdout).stdout).toBe(isolation === "none" ? "mine+home\n" : "mine");
    expect(readdirSync(home).sort()).toEqual(["casegrade", "secret", "tool"]);
  });
});

describe.runIf(canSandbox)("where bubblewrap cannot make its namespaces", () => {
  const refusal = "bwrap: No permissions to create a new namespace";
  const refusing = () => {
    const folder = folderWith({ bwrap: `#!/bin/sh\necho '${refusal}' >&2; exit 1` });
    return { env: { PATH: `${folder}:/usr/bin:/bin` } };
  };

  test('"best" goes on in portable mode, and says why', async () => {
    const { stdout } = await grader({ isolation: "best" }, "echo ran", refusing());
    expect(JSON.parse(stdout)).toEqual({
      isolation: "none",
      unavailable: { reason: refusal, remedy: expect.stringMatching(/namespaces|container/) },
      stdout: "ran\n",
    });
  });

  test('"sandbox" runs nothing', async () => {
    const { stdout, stderr } = await grader({ isolation: "sandbox" }, "echo ran", refusing());
    expect(stdout).toBe("");
    expect(stderr).toContain(`The sandbox cannot start: ${refusal}`);
  });
});
