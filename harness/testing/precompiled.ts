import { afterAll, beforeAll, vi } from "vitest";
import { stepsBeforeMaking } from "../compile/precompiled-step.ts";
import { Toolbox } from "../compile/toolbox.ts";
import { languageOf } from "../languages/languages.ts";
import { plainProgram } from "../model/c-checks.ts";
import { aroundRuns } from "../model/execution.ts";
import { noFiles, treeOf } from "../model/files.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";
import { newCache } from "./caches.ts";

/** A real sandbox, in which a test can see whether a build was given a precompiled file. */
export function usePrecompiled() {
  let sandbox: Awaited<ReturnType<typeof openSandbox>>["sandbox"];
  beforeAll(async () => {
    // In the shared cache, another test could be making the same file.
    vi.stubEnv("XDG_CACHE_HOME", newCache());
    ({ sandbox } = await openSandbox({ jobs: 2, isolation: "sandbox" }));
  });
  afterAll(async () => {
    await sandbox.close();
    vi.unstubAllEnvs();
  });

  /** Has the file made, and gives what a shell script prints that may use it. */
  async function runPrecompiled(precompiled, script, contents = {}) {
    const { step } = new Toolbox(sandbox).under(defaultBuildLimits);
    for (let count = 0; count < stepsBeforeMaking; count++)
      await step(noFiles, { command: ["true"], precompiled });
    const command = ["sh", "-c", script];
    return `${(await step(treeOf(contents), { command, precompiled })).stdout}`;
  }

  /** `given` says for each step whether it had a precompiled file. */
  async function build(entry, source) {
    const given = [];
    const watched = aroundRuns(sandbox, (request, run) => {
      given.push(
        Object.values(request.env ?? {}).some((value) => value.startsWith("/.precompiled/")),
      );
      return run(request);
    });
    const built = await languageOf(entry).build({
      program: { name: "app", sources: [], flags: [], c: plainProgram },
      entry,
      files: treeOf({ [entry]: source }),
      provided: noFiles,
      ...new Toolbox(watched).under(defaultBuildLimits),
    });
    return { ...built, given };
  }

  return { runPrecompiled, build };
}
