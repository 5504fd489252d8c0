import { afterAll, beforeAll, expect } from "vitest";
import { withQuickStart } from "../compile/quick-start.ts";
import { runtimeSettings, runtimesOfCommand } from "../languages/runtimes.ts";
import { treeOf } from "../model/files.ts";
import { defaultLimits } from "../model/limits.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";

/**
 * Runs `command` in one real sandbox, as a copy of a warm interpreter or in the plain way.
 * `isCopy` is a program that prints "true" if the fork server is among its libraries.
 */
export function useWarmRuns(command, isCopy) {
  let sandbox: Awaited<ReturnType<typeof openSandbox>>["sandbox"];
  beforeAll(async () => {
    ({ sandbox } = await openSandbox({ jobs: 1, isolation: "sandbox" }));
  });
  afterAll(() => sandbox.close());
  const entry = command.at(-1);

  /** `contents` is the program's source, or all of its files. */
  function prepare(
    contents,
    { args = [], stdin = "", limits = {}, env = {}, start = command } = {},
  ) {
    const files = treeOf(typeof contents === "string" ? { [entry]: contents } : contents);
    const runtimes = runtimesOfCommand(start, files);
    const request = {
      command: [...start, ...args],
      limits: { ...defaultLimits, ...limits },
      env: { ...runtimeSettings(runtimes, defaultLimits).env, ...env },
      stdin: Buffer.from(stdin),
      collect: ["out.txt"],
    };
    const { warm } = withQuickStart(request, start, files, runtimes);
    const run = async (changes) => {
      const workspace = sandbox.open(files);
      const execution = await workspace.run({ ...request, ...changes }).finally(workspace.close);
      const { ending, stdout, stderr, reached } = execution;
      const written = execution.files.get("out.txt")?.bytes.toString();
      return { ending, stdout: `${stdout}`, stderr: `${stderr}`, reached, written };
    };
    return {
      warm: () => run({ warm }),
      plain: () => run({}),
      startsWarm: async () =>
        /true/i.test((await run({ warm, files: treeOf({ [entry]: isCopy }) })).stdout),
    };
  }

  /** Gives what both ways gave. */
  async function sameBothWays(contents, options = {}, startsWarm = true) {
    const program = prepare(contents, options);
    expect(await program.startsWarm()).toBe(startsWarm);
    const result = await program.warm();
    expect(result).toEqual(await program.plain());
    return result;
  }

  return { prepare, sameBothWays };
}
