import { parseAddress } from "../backends/redis/address.ts";
import { startWorker } from "../backends/redis/worker/start-worker.ts";
import { type ExitCode, exitCodes } from "./exit.ts";
import { type BackendFlags, openLocalBackend } from "./open-backend.ts";
import { stopSignal } from "./stop-signal.ts";
import { print, warn } from "./terminal.ts";

export async function worker(options: BackendFlags & { queue: string }): Promise<ExitCode> {
  const address = parseAddress(options.queue);
  const running = await startWorker(address, await openLocalBackend(options, []), warn);
  const stopped = stopSignal();
  print(`The worker is ready, and takes jobs from ${address.shown}`);
  await stopped;
  await running.close();
  return exitCodes.passed;
}
