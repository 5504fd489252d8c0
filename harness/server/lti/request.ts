import type { Context } from "hono";
import type { Admitted } from "../http/access.ts";
import { Refusal } from "../refusal.ts";
import { isReading } from "../web/page-owner.ts";

export const tryAgain = "Go back to the LMS, reload its page, and open the link again.";

/** Those of the query, or of the form that was posted. */
export async function fieldsOf(c: Context): Promise<URLSearchParams> {
  if (isReading(c)) return new URL(c.req.url).searchParams;
  const text = await c.req.text().catch(() => {
    throw new Refusal(400, "The form did not arrive whole.", tryAgain);
  });
  return new URLSearchParams(text);
}

/** The address at which people reach the server. A course without `lti` has none of these pages. */
export function ownUrl(c: Context<Admitted>): string {
  const { lti, url } = c.var.services.live.course;
  if (lti && url) return url;
  throw new Refusal(404, "There is no such page.");
}

/** Text from a request, short enough for a message. */
export function quoted(text: unknown): string {
  const written = typeof text === "string" ? text : (JSON.stringify(text) ?? "");
  return JSON.stringify(written.length > 255 ? `${written.slice(0, 255)}…` : written);
}
