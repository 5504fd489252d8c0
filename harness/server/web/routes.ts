import { type Context, Hono } from "hono";
import { html } from "hono/html";
import type { RefusalBody } from "../../model/course-api.ts";
import { type Access, type Admitted, describeRequest } from "../http/access.ts";
import { memberRoutes } from "../lti/routes.ts";
import { marksRoutes } from "../marking/routes.ts";
import { assignmentsFor } from "../opening.ts";
import { Refusal, refusalOf } from "../refusal.ts";
import type { Services } from "../services.ts";
import { staffPages } from "../staff/routes.ts";
import { type Page, sendPage } from "./layout.ts";
import { ownFormsOnly } from "./origin.ts";
import { isFetch } from "./page-owner.ts";
import { refusalCallout } from "./parts.ts";
import { assignmentPath } from "./paths.ts";
import { signedInOnly, signInPage, signInRoutes } from "./sign-in.ts";
import { studentRoutes } from "./student-routes.ts";
import { asViewedStudent, viewAsRoutes } from "./view-as.ts";

export function webRoutes(services: Services, access: Access): Hono<Admitted> {
  const web = new Hono<Admitted>();
  web.use(ownFormsOnly);
  web.route("/", signInRoutes(access));

  // Every route below needs a person.
  web.use(signedInOnly(access), asViewedStudent);
  web.route("/", viewAsRoutes());
  web.route("/", studentRoutes(services));
  web.route("/", marksRoutes(services));
  web.route("/", memberRoutes());
  web.route("/staff", staffPages(services));
  web.all("*", () => {
    throw new Refusal(404, "There is no such page.");
  });

  web.onError((error, c) => {
    const refusal = refusalOf(error, services.log, describeRequest(c));
    c.status(refusal.status);
    const { status, message, hint } = refusal;
    if (isFetch(c)) return c.json<RefusalBody>({ error: { message, hint } });
    return sendPage(c, status === 401 ? signInPage(c, refusal) : refusalPage(c, refusal));
  });
  return web;
}

function refusalPage(c: Context<Admitted>, refusal: Refusal): Page {
  const [, name = "", action] = /^\/assignments\/([^/]+)\/(.+)/.exec(c.req.path) ?? [];
  const { services, person } = c.var;
  const assignment =
    person && assignmentsFor(services, person).find(({ key }) => key === name.toLowerCase());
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
