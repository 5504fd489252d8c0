import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { html } from "hono/html";
import { KB } from "../../model/limits.ts";
import type { Access, Admitted } from "../http/access.ts";
import { Refusal, refusalOf } from "../refusal.ts";
import type { Services } from "../services.ts";
import { staffPages } from "../staff/routes.ts";
import { type Page, sendPage } from "./layout.ts";
import { refusalCallout } from "./parts.ts";
import { assignmentPath } from "./paths.ts";
import { dropToken, keepToken, ownFormsOnly, tokenInCookie } from "./session.ts";
import { studentRoutes } from "./student-routes.ts";

const signInLimit = bodyLimit({
  maxSize: 4 * KB,
  onError: () => {
    throw new Refusal(401, "This is too long to be a token.");
  },
});

export function webRoutes(services: Services, access: Access): Hono<Admitted> {
  const web = new Hono<Admitted>();
  web.use(ownFormsOnly);

  web.get("/sign-in", (c) => sendPage(c, signInPage()));

  web.post("/sign-in", signInLimit, async (c) => {
    const token = new URLSearchParams(await c.req.text()).get("token")?.trim() ?? "";
    const { role } = access.admit(c, token);
    keepToken(c, token);
    return c.redirect(role === "staff" ? "/staff" : "/", 303);
  });

  web.post("/sign-out", (c) => {
    dropToken(c);
    return c.redirect("/sign-in", 303);
  });

  // Every route below needs a person.
  web.use(async (c, next) => {
    const token = tokenInCookie(c);
    if (!token && c.req.method === "GET") return c.redirect("/sign-in", 303);
    if (!token)
      throw new Refusal(
        401,
        "You are not signed in, so nothing was done.",
        "Sign in, and do it again.",
      );
    c.set("person", access.admit(c, token));
    return next();
  });

  web.route("/", studentRoutes(services));
  web.route("/staff", staffPages(services));
  web.all("*", () => {
    throw new Refusal(404, "There is no such page.");
  });

  web.onError((error, c) => {
    const refusal = refusalOf(error, services.log);
    c.status(refusal.status);
    if (refusal.status !== 401) return sendPage(c, refusalPage(c, refusal));
    dropToken(c);
    return sendPage(c, signInPage(refusal));
  });
  return web;
}

function signInPage(refusal?: Refusal): Page {
  return {
    title: "Sign in",
    body: html`<form class="card narrow" method="post" action="/sign-in"><h1>Sign in</h1>${refusal && refusalCallout(refusal)}
<label for="token">Your token</label>
<input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
<p class="muted">The staff gave it to you. It starts with <code>cg_</code>.</p>
<div class="actions"><button class="primary">Sign in</button></div></form>`,
  };
}

function refusalPage(c: Context<Admitted>, refusal: Refusal): Page {
  const [, name = "", action] = /^\/assignments\/([^/]+)\/(.+)/.exec(c.req.path) ?? [];
  const assignment = c.var.person && c.var.services.live.course.assignments.get(name.toLowerCase());
  const isRefusedUpload =
    action === "submissions" && c.req.method === "POST" && refusal.status !== 500;
  const title = isRefusedUpload ? "Nothing was submitted" : "That did not work";
  const path = assignment ? assignmentPath(assignment.name) : "/";
  return {
    title,
    body: html`<h1>${title}</h1>${refusalCallout(refusal)}
<div class="actions"><a class="button" href="${path}">Back to ${assignment?.name ?? "the course"}</a></div>`,
  };
}
