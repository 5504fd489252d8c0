import { GraderError } from "../model/errors.ts";
import type { Judges } from "../queue/judge.ts";
import { localJudges } from "../queue/local-judge.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { warn } from "./terminal.ts";

export interface JudgeFlags {
  jobs?: number;
  sandbox: boolean;
}

/** For the commands that run other people's programs in bulk: no sandbox, no run, unless asked. */
export async function openJudges({ jobs, sandbox }: JudgeFlags, hidden: string[]): Promise<Judges> {
  if (!sandbox) warn("Running without the sandbox: programs can read and change what you can.");
  try {
    return await localJudges({ isolation: sandbox ? "sandbox" : "none", jobs, hidden });
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    const hint = `${error.remedy}\nTo run other people's programs without it, pass --no-sandbox.`;
    throw new GraderError(error.message, { hint });
  }
}
