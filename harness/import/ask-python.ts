// What a suite in Python holds. Only running its code can tell.
import { Toolbox } from "../compile/toolbox.ts";
import { pythonEnv } from "../languages/python/python.ts";
import { bytesAt, type FileTree, graderFolder } from "../model/files.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { openSandbox, type SandboxOptions } from "../sandbox/open-sandbox.ts";
import { type Place, UsageError } from "../support/errors.ts";

export interface Unlisted {
  problem: string;
  /** Its file is relative to the suite. */
  place?: Place | null;
}

/** Runs `python3` with these arguments among the files, and gives the JSON that it leaves. */
export type AskPython = <Answer>(files: FileTree, args: string[]) => Promise<Answer | Unlisted>;

const answerPath = `${graderFolder}/listing.json`;
const limits = { ...defaultBuildLimits, time: 60_000, wall: 60_000 };

export function pythonAsker(isolation: SandboxOptions["isolation"]): AskPython {
  return async (files, args) => {
    const { sandbox, unavailable } = await openSandbox({ jobs: 1, isolation });
    try {
      if (unavailable) {
        const cause = `listing the tests runs the suite's code, and the sandbox cannot start: ${unavailable.reason}`;
        const hint = `${unavailable.remedy} Or, if you trust the suite, give --no-sandbox.`;
        throw new UsageError(cause, { hint });
      }
      const tools = new Toolbox(sandbox).under(limits);
      await tools.requireTools(["python3"], "python3");
      const { files: left, stderr } = await tools.step(files, {
        command: ["python3", ...args],
        env: pythonEnv,
        collect: [answerPath],
      });
      const answer = JSON.parse(`${bytesAt(left, answerPath) ?? '{"problem": ""}'}`);
      if (answer.problem !== "") return answer;
      const said = `${stderr}`.trim().split("\n").at(-1);
      return { problem: said || "loading them ends the process, or takes over a minute" };
    } finally {
      await sandbox.close();
    }
  };
}
