import type { Backend } from "../backends/backend.ts";
import { type LocalBackend, localBackend } from "../backends/local/local-backend.ts";
import { parseAddress } from "../backends/redis/address.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";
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
export function openLocalBackend({ jobs, sandbox }: BackendFlags, hidden: string[]): LocalBackend {
  if (!sandbox) warn("Running without the sandbox: programs can read and change what you can.");
  return localBackend({ isolation: sandbox ? "sandbox" : "none", jobs, hidden });
}

/** A server or a worker opens assignments later, and must not start if it can grade none. */
export async function requireSandbox(): Promise<void> {
  const { sandbox } = await openSandbox({ jobs: 1, isolation: "sandbox" });
  await sandbox.close();
}
