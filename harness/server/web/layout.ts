import type { Context } from "hono";
import { html, raw } from "hono/html";
import { type Markup, type PageParts, pageShell, scriptAsset } from "../../report/html/page.ts";
import { reportStyles } from "../../report/html/report-styles.ts";
import type { Admitted } from "../http/access.ts";
import { navigation, navigationStyles } from "./navigation.ts";
import { markedFetchScript, withMarkedForms } from "./page-owner.ts";
import { addressOf } from "./paths.ts";
import { webStyles } from "./styles.ts";

export interface Page {
  title: string;
  /** Write plain `<form method="post">`: the layout guards each against an old tab. */
  body: Markup;
  back?: { path: string; label: string };
  /** It follows the server until it is sent without this. */
  isWaiting?: boolean;
  /** As wide as the window. */
  isWide?: boolean;
  /** CSS on top of the shared styles. The page's policy allows no `style` attributes. */
  styles?: string;
  /**
   * A module, from `scriptAsset`. It may `fetch` from the server, which is guarded as a form is.
   * A refusal then comes as in the API.
   */
  script?: string;
}

const waitSeconds = 2;

export function sendPage(c: Context<Admitted>, page: Page): Response {
  const width = page.isWide ? ":root { --width: 120rem; }" : "";
  return send(c, { ...page, styles: reportStyles + webStyles + width + (page.styles ?? "") });
}

/** Puts the navigation above a page that also exists as a file, and brings all of its own styles. */
export function sendWithNavigation(
  c: Context<Admitted>,
  parts: PageParts,
  back: Page["back"],
): Response {
  return send(c, { ...parts, body: raw(parts.body), back });
}

function send(
  c: Context<Admitted>,
  { title, body, back, isWaiting, styles, script }: Page,
): Response {
  const { services, person, signedIn } = c.var;
  // A browser would obey the header and lose its place, so it gets a script, which reads the header.
  if (isWaiting && !c.req.header("accept")?.includes("text/html"))
    c.header("Refresh", String(waitSeconds));
  const scripts = [
    isWaiting && `{\n${scriptAsset("server/web/assets/waiting.js")}}`,
    script,
  ].filter(Boolean);
  const shell = pageShell(
    styles + navigationStyles,
    scripts.length > 0 ? [markedFetchScript, ...scripts].join("\n") : undefined,
    { mayFetch: true },
  );
  const here = String(html`${addressOf(c.req.url)}`);
  const isAnothers = signedIn && person && person.id !== signedIn.person.id;
  const content = html`${back && html`<p class="back"><a href="${back.path}">← ${back.label}</a></p>`}${body}`;
  return c.html(
    shell(
      `${title} · ${services.live.course.name}`,
      withMarkedForms(
        isAnothers ? html`<fieldset class="read-only" disabled>${content}</fieldset>` : content,
        person,
        here,
      ),
      {
        head: isWaiting
          ? html`<noscript><meta http-equiv="refresh" content="${waitSeconds}"></noscript>`
          : undefined,
        above: withMarkedForms(navigation(c), signedIn?.person, here),
      },
    ),
  );
}
