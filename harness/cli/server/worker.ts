import { parseAddress } from "../../backends/redis/address.ts";
import { startWorker } from "../../backends/redis/worker/start-worker.ts";
import { type BackendFlags, openLocalBackend, requireSandbox } from "../open-backend.ts";
import { print, warn } from "../terminal.ts";
import { stopSignal } from "./stop-signal.ts";

export async function worker(options: BackendFlags & { queue: string }): Promise<void> {
  const address = parseAddress(options.queue);
  if (options.sandbox) await requireSandbox();
  const running = await startWorker(address, openLocalBackend(options, []), warn);
  const stopped = stopSignal();
  print(`The worker is ready, and takes jobs from ${address.shown}`);
  await stopped;
  await running.close();
}
