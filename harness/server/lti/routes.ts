import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { KB } from "../../model/limits.ts";
import { type Access, type Admitted, describeRequest } from "../http/access.ts";
import { limitForm } from "../http/form-limit.ts";
import { Refusal, refusalOf } from "../refusal.ts";
import type { Services } from "../services.ts";
import { type Page, sendPage } from "../web/layout.ts";
import { ownFormsOnly } from "../web/origin.ts";
import { callouts, refusalCallout } from "../web/parts.ts";
import { answerPicker } from "./deep-linking/picker.ts";
import { Picks } from "./deep-linking/picks.ts";
import { sendFramePage } from "./frame-page.ts";
import { login } from "./launch/login.ts";
import { PlatformKeys } from "./launch/platform-keys.ts";
import { ltiPaths } from "./paths.ts";
import { ownUrl, quoted } from "./request.ts";
import { tokenRoutes } from "./token-page.ts";

const formLimit = limitForm(128 * KB, "This is too long to come from an LMS.");

/**
 * What an LMS sends a browser to. These take forms from other sites and need no session. Nothing
 * counts against an address, which a whole campus may share: a stranger's request stores nothing.
 */
export function ltiRoutes(services: Services, access: Access): Hono<Admitted> {
  const parts = { access, keys: new PlatformKeys(services), picks: new Picks(services) };
  const linksInUse = new Set<string>();
  const routes = new Hono<Admitted>();
  routes.use("/lti/*", (c, next) => {
    ownUrl(c);
    return formLimit(c, next);
  });
  routes.on(["GET", "POST"], ltiPaths.login, login);
  routes.post(ltiPaths.launch, async (c) => (await import("./launch/launch.ts")).launch(c, parts));
  routes.get(ltiPaths.launch, () => {
    const hint = "Open the course from its link in the LMS.";
    throw new Refusal(400, "This address takes only launches from an LMS.", hint);
  });
  routes.post(ltiPaths.pick, ownFormsOnly, (c) => answerPicker(c, parts.picks));
  routes.get(ltiPaths.keys, async (c) =>
    c.json({ keys: await services.store.lms.keys.published(services.now()) }),
  );
  routes.get(ltiPaths.register, async (c) =>
    (await import("./registration/register.ts")).register(c, linksInUse),
  );
  routes.onError((error, c) => {
    const refusal = refusalOf(error, services.log, describeRequest(c));
    c.status(refusal.status);
    return sendFramePage(c, {
      title: c.req.path === ltiPaths.register ? "Nothing was registered" : "That did not work",
      body: refusalCallout(refusal),
      framedBy: services.live.course.lti ? "anyone" : [],
    });
  });
  return routes;
}

/** The pages for people who have come through the LMS, and are signed in. */
export function memberRoutes(): Hono<Admitted> {
  return tokenRoutes().get(ltiPaths.noAssignment, (c) => {
    c.status(404);
    return sendPage(c, noAssignmentPage(c));
  });
}

// To a student, an assignment that is not open looks the same as one that does not exist.
function noAssignmentPage(c: Context<Admitted>): Page {
  const { services, person } = c.var;
  const names = [...services.live.course.assignments.values()].map(({ name }) => name);
  const text =
    person.role === "staff"
      ? `The link in the LMS names the assignment ${quoted(c.req.query("name"))}, which is not in course.yaml. Add it there, or change the link's custom parameter "assignment". The assignments are: ${names.join(", ") || "none"}.`
      : "You are signed in, but this link's assignment is not open yet, or is no longer there. If it should be open, tell the staff.";
  const title = "This assignment is not available";
  return {
    title,
    body: html`<h1>${title}</h1>${callouts([text])}
<div class="actions"><a class="button" href="/">See the assignments</a></div>`,
  };
}
