import type { Context } from "hono";
import type { Admitted } from "./access.ts";
import { Refusal } from "./refusal.ts";
import type { Services } from "./services.ts";

/**
 * A request's body, and the time of its last byte. The server's own delays do not count: neither
 * its wait before it began to read, nor what it does with the body.
 */
export async function receiveBody(
  c: Context<Admitted>,
  { now }: Services,
): Promise<{ body: Buffer; time: number }> {
  const body = await c.req.arrayBuffer().catch(() => {
    throw incompleteUpload();
  });
  return { time: now() - c.var.keptWaitingMs, body: Buffer.from(body) };
}

export function incompleteUpload(): Refusal {
  return new Refusal(400, "The upload did not arrive whole.", "Nothing was stored. Try again.");
}
