// Staff hand out no tokens to those who come through the LMS, so they make their own.

import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { KB } from "../../model/limits.ts";
import type { Markup } from "../../report/html/page.ts";
import type { Admitted } from "../http/access.ts";
import { limitForm } from "../http/form-limit.ts";
import { Refusal } from "../refusal.ts";
import { type Page, sendPage } from "../web/layout.ts";
import { refusalCallout } from "../web/parts.ts";
import { tokenPath } from "./paths.ts";
import { fieldsOf, ownUrl } from "./request.ts";

const formLimit = limitForm(KB, "This form is too long.");

export function tokenRoutes(): Hono<Admitted> {
  return new Hono<Admitted>()
    .use(tokenPath, async (c, next) => {
      if (c.var.services.lti.isMember(c.var.person)) return next();
      throw new Refusal(404, "There is no such page.", "The staff can give you a new token.");
    })
    .get(tokenPath, (c) => sendPage(c, offerPage(c)))
    .post(tokenPath, formLimit, async (c) => {
      const { services, person, signedIn } = c.var;
      const { tokens } = services.store;
      // The form names the token that it replaces, so sending it again replaces nothing.
      if (((await fieldsOf(c)).get("replaces") ?? "") !== tokens.markOf(person.id)) {
        const refusal = new Refusal(
          409,
          "No token was made, because yours has changed since this form was opened.",
          "A token is shown only once. If you did not copy it, replace it.",
        );
        c.status(refusal.status);
        return sendPage(c, offerPage(c, refusal));
      }
      const token = signedIn && tokens.issueFor(signedIn.session);
      if (!token) throw new Refusal(401, "You are no longer signed in.");
      return sendPage(c, newTokenPage(ownUrl(c), token));
    });
}

function offerPage(c: Context<Admitted>, refusal?: Refusal): Page {
  const mark = c.var.services.store.tokens.markOf(c.var.person.id);
  return pageOf(html`${refusal && refusalCallout(refusal)}
<p>With a token, the <code>casegrade</code> command can submit and pre-test from your terminal. These pages need none.</p>
${mark && html`<p>You have a token. A new one replaces it, and signs your other browsers out.</p>`}
<form method="post" action="${tokenPath}"><input type="hidden" name="replaces" value="${mark}">
<div class="actions"><button class="primary">${mark ? "Replace my token" : "Make a token"}</button></div></form>`);
}

function newTokenPage(url: string, token: string): Page {
  return pageOf(html`<p><b>Copy it now. It is not shown again.</b> It is a password, so do not share it.</p>
<pre class="whole">${token}</pre>
<p>Run this, and paste the token when it asks:</p>
<pre class="whole">casegrade login ${url}</pre>`);
}

function pageOf(content: Markup): Page {
  const title = "A token for the command line";
  return {
    title,
    styles: ".whole { white-space: pre-wrap; user-select: all; }",
    body: html`<h1>${title}</h1><section class="card">${content}</section>`,
  };
}
