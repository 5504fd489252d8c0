import type { Context, MiddlewareHandler } from "hono";
import { Refusal } from "../refusal.ts";
import { isReading } from "./page-owner.ts";

/** Refuses a form from any other origin. SameSite alone would let a sibling host's through. */
export const ownFormsOnly: MiddlewareHandler = async (c, next) => {
  if (!isReading(c) && !isFromOwnOrigin(c)) {
    throw new Refusal(
      403,
      "This form did not come from the course's own pages, so nothing was done.",
      "Open the course's page and try again. If that fails, tell the staff: their proxy may not pass on the Host header.",
    );
  }
  await next();
};

// A page can set none of these headers. Browsers send Sec-Fetch-Site over TLS and to localhost only.
function isFromOwnOrigin(c: Context): boolean {
  const site = c.req.header("sec-fetch-site");
  if (site) return site === "same-origin";
  const host = firstOf(c, "x-forwarded-host") ?? c.req.header("host");
  return c.req.header("origin") === `${isOverTls(c) ? "https" : "http"}://${host?.toLowerCase()}`;
}

export function isOverTls(c: Context): boolean {
  return (
    firstOf(c, "x-forwarded-proto") === "https" || /^https:/.test(c.req.header("origin") ?? "")
  );
}

// Each proxy in a chain may add a value.
function firstOf(c: Context, header: string): string | undefined {
  return c.req.header(header)?.split(",")[0]?.trim();
}
