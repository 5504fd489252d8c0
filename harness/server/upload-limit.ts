import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { KB } from "../model/limits.ts";
import type { Services } from "./services.ts";
import { uploadTooLarge } from "./submitting.ts";

/** Refuses a body that is too large before it is read. `growth` is what its encoding adds. */
export function uploadLimit({ live }: Services, growth: number): MiddlewareHandler {
  return (c, next) => {
    const { limits } = live.course;
    const maxSize = limits.upload * growth + (limits.files + 1) * 2 * KB;
    const onError = (): never => {
      throw uploadTooLarge(limits);
    };
    return bodyLimit({ maxSize, onError })(c, next);
  };
}
