import { type Context, Hono, type MiddlewareHandler } from "hono";
import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { KB } from "../../model/limits.ts";
import type { Access, Admitted } from "../http/access.ts";
import { limitForm } from "../http/form-limit.ts";
import { Refusal } from "../refusal.ts";
import { type Page, sendPage } from "./layout.ts";
import { isFetch, isReading, requireOwnPage } from "./page-owner.ts";
import { refusalCallout } from "./parts.ts";
import { addressOf, isStaffPath, ownPath } from "./paths.ts";
import { endSession, hasSessionCookie, resumeSession, startSession } from "./session.ts";

const signInLimit = limitForm(4 * KB, "This is too long to be a token.", 401);

export function signInRoutes(access: Access): Hono<Admitted> {
  return new Hono<Admitted>()
    .get("/sign-in", (c) => sendPage(c, signInPage(c)))
    .post("/sign-in", signInLimit, async (c) => {
      const token = new URLSearchParams(await c.req.text()).get("token")?.trim() ?? "";
      const person = access.admit(c, token);
      startSession(c, person, token);
      return c.redirect(firstPageOf(person, wantedPath(c)), 303);
    })
    .post("/sign-out", (c) => {
      const signedIn = resumeSession(c);
      c.set("signedIn", signedIn);
      if (signedIn) requireOwnPage(c, signedIn.person);
      endSession(c);
      return c.redirect("/sign-in", 303);
    });
}

/** Lets only a person through, and only from a page of their own. */
export function signedInOnly(access: Access): MiddlewareHandler<Admitted> {
  return async (c, next) => {
    const signedIn = resumeSession(c);
    if (!signedIn && !hasSessionCookie(c) && isReading(c) && !isFetch(c))
      return c.redirect(signInPath(c), 303);
    c.set("signedIn", signedIn);
    access.countRequest(c, signedIn?.person);
    if (!signedIn) {
      const signIn = c.var.services.live.course.lti ? "Open the course from the LMS" : "Sign in";
      throw isReading(c)
        ? new Refusal(401, "You are no longer signed in.", `${signIn} again to go on.`)
        : new Refusal(
            401,
            "You are not signed in, so nothing was done.",
            `${signIn}, and do it again.`,
          );
    }
    c.set("person", signedIn.person);
    requireOwnPage(c, signedIn.person);
    return next();
  };
}

export function signInPage(c: Context<Admitted>, refusal?: Refusal): Page {
  const hasLms = c.var.services.live.course.lti !== undefined;
  return {
    title: "Sign in",
    body: html`<form class="card narrow" method="post" action="${signInPath(c)}"><h1>Sign in</h1>${refusal && refusalCallout(refusal)}
${hasLms && html`<p><b>Open this course from your LMS</b>, such as Canvas or Moodle. Its link signs you in.</p><p>If you have a token, you can use that instead.</p>`}
<label for="token">Your token</label>
<input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
<p class="muted">${!hasLms && "The staff gave it to you. "}It starts with <code>cg_</code>.</p>
<div class="actions"><button class="primary">Sign in</button></div></form>`,
  };
}

function signInPath(c: Context): string {
  const next = wantedPath(c) ?? "/";
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** The page that someone was on their way to. For a form, that is the page which had the form. */
function wantedPath(c: Context): string | undefined {
  if (c.req.path === "/sign-in") return ownPath(c.req.query("next"));
  return ownPath(addressOf(isReading(c) ? c.req.url : c.req.header("referer")));
}

function firstPageOf({ role }: Person, wanted: string | undefined): string {
  if (role === "staff") return wanted ?? "/staff";
  return wanted && !isStaffPath(wanted) ? wanted : "/";
}
