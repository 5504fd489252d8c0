import { resolve } from "node:path";
import { startServer } from "../../server/start-server.ts";
import { type BackendFlags, openBackend, requireSandbox } from "../open-backend.ts";
import { notify, print } from "../terminal.ts";
import { stopSignal } from "./stop-signal.ts";

export interface ServeOptions extends BackendFlags {
  host: string;
  port: number;
}

export async function serve(folder: string, options: ServeOptions): Promise<void> {
  if (options.sandbox && options.queue === undefined) await requireSandbox();
  const backend = await openBackend(options, [resolve(folder)]);
  try {
    const log = (message: string): void => notify(`${new Date().toISOString()} ${message}`);
    const server = await startServer(folder, { ...options, backend, log });
    print(server.url);
    await stopSignal();
    await server.close();
  } finally {
    await backend.close();
  }
}
