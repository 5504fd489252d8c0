import type { Judges } from "../backends/backend.ts";
import { type LocalJudges, localJudges } from "../backends/local/local-backend.ts";
import { parseAddress } from "../backends/redis/address.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { GraderError } from "../support/errors.ts";
import { warn } from "./terminal.ts";

export interface JudgeFlags {
  jobs?: number;
  sandbox: boolean;
  queue?: string;
}

export async function openJudges(flags: JudgeFlags, hidden: string[]): Promise<Judges> {
  if (flags.queue === undefined) return openLocalJudges(flags, hidden);
  const address = parseAddress(flags.queue);
  if (flags.jobs !== undefined || !flags.sandbox)
    warn("With --queue, --jobs and --no-sandbox do nothing here.", "Give them to the workers.");
  const { redisJudges } = await import("../backends/redis/redis-backend.ts");
  return redisJudges(address, warn);
}

/** For the commands that run other people's programs in bulk: no sandbox, no run, unless asked. */
export async function openLocalJudges(
  { jobs, sandbox }: JudgeFlags,
  hidden: string[],
): Promise<LocalJudges> {
  if (!sandbox) warn("Running without the sandbox: programs can read and change what you can.");
  try {
    return await localJudges({ isolation: sandbox ? "sandbox" : "none", jobs, hidden });
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    const hint = `${error.remedy}\nTo run other people's programs without it, pass --no-sandbox.`;
    throw new GraderError(error.message, { hint });
  }
}
