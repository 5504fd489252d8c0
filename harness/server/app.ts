import { Hono } from "hono";
import { apiRoot } from "../model/course-api.ts";
import { Access } from "./access.ts";
import { apiRoutes } from "./api.ts";
import type { Services } from "./services.ts";

export function createApp(services: Services): Hono {
  const access = new Access(services);
  const app = new Hono();
  app.use(async (c, next) => {
    await services.live.refresh();
    c.header("Cache-Control", "no-store");
    c.header("X-Content-Type-Options", "nosniff");
    await next();
  });
  app.route(apiRoot, apiRoutes(services, access));
  return app;
}
