// A browser's tabs share one cookie, so a tab that was left open would act as whoever signed in
// last. The layout therefore marks each page's forms and fetches with the person it was made for.
import type { Context } from "hono";
import { raw } from "hono/html";
import type { Person } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { sha256 } from "../../support/digest.ts";
import { Refusal } from "../refusal.ts";

// In the address and not in a field, so that it is checked before an upload is read.
const parameter = "page-of";
const header = "X-Page-Of";

const attribute = /\s([\w-]+)="([^"]*)"/g;

/** Goes before a page's own script, and marks all that it fetches. */
export const markedFetchScript = `{
  const plainFetch = fetch;
  globalThis.fetch = (...given) => {
    const request = new Request(...given);
    request.headers.set("${header}", document.querySelector(".site").dataset.pageOf);
    return plainFetch(request);
  };
}`;

/** No secret: it only keeps ids out of addresses, and out of a proxy's log. */
export function markOf(person: Person | undefined): string {
  return person ? sha256(`page of ${person.id}`).slice(0, 16) : "";
}

/** Marks each form that posts. Users' text is escaped, so only our own tags can match. */
export function withMarkedForms(markup: Markup, person: Person | undefined, here: string): Markup {
  if (!person) return markup;
  const marked = (address: string): string => {
    const [, path = "", fragment = ""] = /^([^#]*)(.*)$/s.exec(address) ?? [];
    return `${path}${path.includes("?") ? "&amp;" : "?"}${parameter}=${markOf(person)}${fragment}`;
  };
  return raw(
    String(markup).replace(/<(?:form|button|input)\s[^>]*>/g, (tag) => {
      const attributes = new Map(
        [...tag.matchAll(attribute)].map(([, name, value]) => [name, value]),
      );
      const isForm = tag.startsWith("<form");
      if (isForm && attributes.get("method")?.toLowerCase() !== "post") return tag;
      if (isForm && !attributes.has("action"))
        return `<form action="${marked(here)}"${tag.slice("<form".length)}`;
      return tag.replace(attribute, (whole, name, value) =>
        ["action", "formaction"].includes(name) ? ` ${name}="${marked(value)}"` : whole,
      );
    }),
  );
}

/** A request without a mark is a script's, which has no old tabs. */
export function requireOwnPage(c: Context, person: Person): void {
  const mark = c.req.header(header) ?? (isReading(c) ? undefined : c.req.query(parameter));
  if (!mark || mark === markOf(person)) return;
  throw new Refusal(
    409,
    "That page was opened for someone else, so nothing was done.",
    `This browser is now signed in as ${person.name}. If that is not you, sign out, and sign in as yourself.`,
  );
}

export function isReading(c: Context): boolean {
  return ["GET", "HEAD"].includes(c.req.method);
}

/** Whether a page's script sent this, and not the browser itself. */
export function isFetch(c: Context): boolean {
  return c.req.header(header) !== undefined;
}
