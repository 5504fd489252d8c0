import { Hono } from "hono";
import { apiRoot } from "../../model/course-api.ts";
import { ltiRoutes } from "../lti/routes.ts";
import type { Services } from "../services.ts";
import { webRoutes } from "../web/routes.ts";
import { Access, type Admitted } from "./access.ts";
import { apiRoutes } from "./api.ts";
import { contentPolicy } from "./content-policy.ts";

/** Requests wait for `started`. */
export function createApp(services: Services, started: Promise<void>): Hono<Admitted> {
  const access = new Access(services);
  const app = new Hono<Admitted>();
  app.use(async (c, next) => {
    c.set("services", services);
    const arrived = services.now();
    await started;
    await services.live.refresh();
    c.set("keptWaitingMs", services.now() - arrived);
    c.header("Cache-Control", "no-store");
    c.header("X-Content-Type-Options", "nosniff");
    c.header("Content-Security-Policy", contentPolicy());
    c.header("Cross-Origin-Resource-Policy", "same-origin");
    // With no-referrer, a browser would not name the origin of our own forms.
    c.header("Referrer-Policy", "same-origin");
    await next();
  });
  app.route(apiRoot, apiRoutes(services, access));
  app.route("/", ltiRoutes(services, access));
  app.route("/", webRoutes(services, access));
  return app;
}
