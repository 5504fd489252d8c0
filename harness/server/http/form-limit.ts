import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Refusal } from "../refusal.ts";

/** Refuses a body of more than `maxSize` bytes with this message. */
export function limitForm(
  maxSize: number,
  message: string,
  status: Refusal["status"] = 413,
): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw new Refusal(status, message);
    },
  });
}
