// The pages that an LMS may show in a frame. They have no navigation and use no session.
import type { Context } from "hono";
import { html } from "hono/html";
import { type Markup, pageShell, scriptAsset } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import type { Admitted } from "../http/access.ts";
import { contentPolicy } from "../http/content-policy.ts";
import { webStyles } from "../web/styles.ts";

export interface FramePage {
  title: string;
  body: Markup;
  /** A file in assets/. */
  script?: string;
  /**
   * The addresses whose origins may frame it. Before a signed launch, we do not know a Canvas
   * school's origin, so a page on which nothing can be done is open to `anyone`.
   */
  framedBy: readonly string[] | "anyone";
  /** An address on the one other origin to which its form goes. */
  postsTo?: string;
}

const styles = `${webStyles}
main { max-width: 40rem; padding-block: 1.25rem; }
h1 { margin-bottom: .75rem; font-size: 1.4rem; }
.choices { min-width: 0; margin: .75rem 0; padding: 0; border: 0; }
.choices label { display: flex; align-items: center; gap: .25rem; padding: .5rem 0; border-top: 1px solid var(--line); }
.choices .muted { display: block; }
`;

export function sendFramePage(c: Context<Admitted>, page: FramePage): Response {
  const { title, body, script, framedBy, postsTo } = page;
  const formAction = postsTo && sourcesOf([postsTo]);
  const frameAncestors = framedBy === "anyone" ? "*" : sourcesOf(framedBy);
  c.header("Content-Security-Policy", contentPolicy({ frameAncestors, formAction }));
  const code = script && scriptAsset(`server/lti/assets/${script}`);
  const { name } = c.var.services.live.course;
  return c.html(
    pageShell(styles, code, { formAction })(
      `${title} · ${name}`,
      html`<div class="card"><p class="muted">${harmlessLine(name)}</p><h1>${title}</h1>${body}</div>`,
    ),
  );
}

/** Browsers say so over TLS and to loopback, which are the only places where LTI runs. */
export function isInFrame(c: Context): boolean {
  return ["iframe", "frame", "embed", "object"].includes(c.req.header("sec-fetch-dest") ?? "");
}

// A URL's host may hold a semicolon, which would start a rule of its own.
function sourcesOf(addresses: readonly string[]): string {
  const origins = addresses.map((address) => URL.parse(address)?.origin ?? "");
  const plain = origins.filter((origin) => /^https?:\/\/[\w.:-]+$/.test(origin));
  return [...new Set(plain)].join(" ") || "'none'";
}
