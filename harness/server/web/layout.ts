import type { Context } from "hono";
import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { type Markup, pageShell } from "../../report/html/page.ts";
import { reportStyles } from "../../report/html/report-styles.ts";
import { harmlessLine } from "../../support/harmless.ts";
import type { Admitted } from "../http/access.ts";
import { webStyles } from "./styles.ts";

export interface Page {
  title: string;
  body: Markup;
  back?: { path: string; label: string };
  /** The browser asks for it again shortly. */
  isWaiting?: boolean;
}

const shell = pageShell(reportStyles + webStyles);

export function sendPage(c: Context<Admitted>, { title, body, back, isWaiting }: Page): Response {
  const { course } = c.var.services.live;
  if (isWaiting) c.header("Refresh", "2");
  return c.html(
    shell(
      `${title} · ${course.name}`,
      html`<nav class="site"><a class="course" href="/">${harmlessLine(course.name)}</a>${account(c.var.person)}</nav>
${back && html`<p class="back"><a href="${back.path}">← ${back.label}</a></p>`}${body}`,
    ),
  );
}

function account(person: Person | undefined): Markup | undefined {
  if (!person) return undefined;
  return html`${person.role === "staff" && html`<a href="/staff">Staff</a>`}
<form method="post" action="/sign-out"><span class="muted">${harmlessLine(person.name)}</span> <button>Sign out</button></form>`;
}
