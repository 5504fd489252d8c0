// The cookie holds the token itself, so it stops working the moment the token does.
import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { Refusal } from "../refusal.ts";

const plainName = "casegrade";
// No other host of the domain can plant a cookie with this prefix.
const secureName = "__Host-casegrade";

export function tokenInCookie(c: Context): string | undefined {
  return getCookie(c, secureName) ?? (isOverTls(c) ? undefined : getCookie(c, plainName));
}

export function keepToken(c: Context, token: string): void {
  const secure = isOverTls(c);
  setCookie(c, secure ? secureName : plainName, token, { httpOnly: true, sameSite: "Lax", secure });
}

export function dropToken(c: Context): void {
  if (getCookie(c, secureName)) deleteCookie(c, secureName, { secure: true });
  if (getCookie(c, plainName)) deleteCookie(c, plainName);
}

/** Refuses a form from any other origin. SameSite alone would let a sibling host's through. */
export const ownFormsOnly: MiddlewareHandler = async (c, next) => {
  if (!["GET", "HEAD"].includes(c.req.method) && !isFromOwnOrigin(c)) {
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

function isOverTls(c: Context): boolean {
  return (
    firstOf(c, "x-forwarded-proto") === "https" || /^https:/.test(c.req.header("origin") ?? "")
  );
}

// Each proxy in a chain may add a value.
function firstOf(c: Context, header: string): string | undefined {
  return c.req.header(header)?.split(",")[0]?.trim();
}
