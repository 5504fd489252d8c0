// Everything under /staff/lms, as pages and in the API. The staff's routes guard it.
import { type Context, Hono } from "hono";
import type { Admitted } from "../http/access.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { sendPage } from "../web/layout.ts";
import { lmsPath } from "../web/paths.ts";
import { cellsOf } from "./grades/cells.ts";
import type { ColumnInUse } from "./grades/grade-return.ts";
import { cellStatus, columnStatus, lmsStatus } from "./grades/lms-status.ts";
import { lmsPage } from "./staff-page.ts";
import { columnPage } from "./staff-page-column.ts";
import { columnPath } from "./staff-page-parts.ts";

/** What each `POST` does. */
const actions: Record<string, (c: Context<Admitted>) => unknown> = {
  "/retry": (c) => c.var.services.gradeReturn.tryAgain(),
  "/resend": (c) => {
    const { gradeReturn, store } = c.var.services;
    gradeReturn.sendAgain(store.lms.columns.all());
  },
  "/columns/:column/resend": (c) => c.var.services.gradeReturn.sendAgain([columnIn(c).column]),
  "/columns/:column/forget": (c) => c.var.services.gradeReturn.forgetOutdated(columnIn(c)),
};

export function lmsApi(services: Services): Hono<Admitted> {
  const routes = onlyWithLti(services)
    .get("/", async (c) => c.json(await lmsStatus(services)))
    .get("/columns/:column", async (c) => {
      const inUse = columnIn(c);
      const status = await columnStatus(services, inUse);
      const students = await services.statuses.ofClass(inUse.assignment);
      const cells = cellsOf(services, inUse.column, students);
      return c.json({ ...status, students: cells.map((each) => cellStatus(each, services.now())) });
    });
  for (const [path, act] of Object.entries(actions)) {
    routes.post(path, async (c) => {
      await act(c);
      return c.json(await lmsStatus(services), 202);
    });
  }
  return routes;
}

export function lmsPages(services: Services): Hono<Admitted> {
  const routes = onlyWithLti(services)
    .get("/", async (c) => sendPage(c, await lmsPage(services, c.req.query())))
    .get("/columns/:column", async (c) =>
      sendPage(c, await columnPage(services, columnIn(c), c.req.query())),
    )
    .post("/roster", async (c) => {
      await services.rosters.syncAll();
      return c.redirect(`${lmsPath}#roster`, 303);
    });
  for (const [path, act] of Object.entries(actions)) {
    routes.post(path, async (c) => {
      await act(c);
      const page = c.req.param("column") ? columnPath(columnIn(c).column.id) : lmsPath;
      return c.redirect(path.endsWith("/forget") ? page : `${page}?asked`, 303);
    });
  }
  return routes;
}

function onlyWithLti({ live }: Services): Hono<Admitted> {
  return new Hono<Admitted>().use(async (_, next) => {
    if (!live.course.lti) throw new Refusal(404, "This course has no `lti` in course.yaml.");
    await next();
  });
}

function columnIn(c: Context<Admitted>): ColumnInUse {
  const inUse = c.var.services.gradeReturn.columnsInUse();
  const found = inUse.find(({ column }) => String(column.id) === c.req.param("column"));
  if (found) return found;
  throw new Refusal(404, "The LMS has no such column, or no longer.");
}
