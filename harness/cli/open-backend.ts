import type { Backend } from "../backends/backend.ts";
import { type LocalBackend, localBackend } from "../backends/local/local-backend.ts";
import { parseAddress } from "../backends/redis/address.ts";
import { Unavailable } from "../sandbox/linux/unavailable.ts";
import { GraderError } from "../support/errors.ts";
import { warn } from "./terminal.ts";

export interface BackendFlags {
  jobs?: number;
  sandbox: boolean;
  queue?: string;
}

export async function openBackend(flags: BackendFlags, hidden: string[]): Promise<Backend> {
  if (flags.queue === undefined) return openLocalBackend(flags, hidden);
  const address = parseAddress(flags.queue);
  if (flags.jobs !== undefined || !flags.sandbox)
    warn("With --queue, --jobs and --no-sandbox do nothing here.", "Give them to the workers.");
  const { redisBackend } = await import("../backends/redis/redis-backend.ts");
  return redisBackend(address, warn);
}

/** For the commands that run other people's programs in bulk: no sandbox, no run, unless asked. */
export async function openLocalBackend(
  { jobs, sandbox }: BackendFlags,
  hidden: string[],
): Promise<LocalBackend> {
  if (!sandbox) warn("Running without the sandbox: programs can read and change what you can.");
  try {
    return await localBackend({ isolation: sandbox ? "sandbox" : "none", jobs, hidden });
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    const hint = `${error.remedy}\nTo run other people's programs without it, pass --no-sandbox.`;
    throw new GraderError(error.message, { hint });
  }
}
