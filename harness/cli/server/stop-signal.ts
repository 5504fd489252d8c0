import { once } from "node:events";

/** Settles when the operator asks a long-running command to stop. */
export function stopSignal(): Promise<unknown> {
  return Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
}
