import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";

export interface Origin {
  url: string;
  app: Hono;
  close(): Promise<void>;
}

/** An app without routes on a free port of loopback. */
export async function listen(host: "localhost" | "127.0.0.1"): Promise<Origin> {
  const app = new Hono();
  // The tool under test runs in the same process, and must keep Node's own Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}`,
    app,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
