import { Hono } from "hono";
import type { CourseAssignment } from "../../model/course.ts";
import { diskProblems } from "../full-disk.ts";
import type { Admitted } from "../http/access.ts";
import { assignmentIn } from "../http/access.ts";
import { attachment } from "../http/downloads.ts";
import { markingRoutes } from "../marking/routes.ts";
import { gradeWhatIsPending, reportSoFar } from "../pending-work.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { type Page, sendPage, sendWithNavigation } from "../web/layout.ts";
import { staffPath } from "../web/paths.ts";
import { filledGradebook, gradesCsv, overviewPage, submissionsZip } from "./class-files.ts";
import { assignmentStatus, courseStatus } from "./course-status.ts";
import {
  assignmentStatusPage,
  comparingPage,
  courseStatusPage,
  gradebookPage,
  staffReportPage,
} from "./pages.ts";
import { pairsCsv, similarFilesSoon } from "./similar-work.ts";

const downloads = {
  "grades.csv": gradesCsv,
  "gradebook.csv": async (services: Services, assignment: CourseAssignment): Promise<Buffer> =>
    (await filledGradebook(services, assignment)).bytes,
  "pairs.csv": pairsCsv,
  "submissions.zip": submissionsZip,
};

export function staffApi(services: Services): Hono<Admitted> {
  return guardedDownloads(services)
    .get("/", async (c) => {
      const status = await courseStatus(services);
      return c.json({
        ...status,
        problems: [...diskProblems(services.store.disk), ...status.problems],
      });
    })
    .get("/assignments/:name", async (c) =>
      c.json(await assignmentStatus(services, assignmentIn(c))),
    )
    .post("/assignments/:name/regrade", async (c) => {
      const assignment = assignmentIn(c);
      await regrade(services, assignment);
      return c.json(await assignmentStatus(services, assignment), 202);
    });
}

export function staffPages(services: Services): Hono<Admitted> {
  const { live } = services;
  return guardedDownloads(services)
    .route("/assignments/:name/mark", markingRoutes(services))
    .get("/", async (c) => sendPage(c, courseStatusPage(live.course, await courseStatus(services))))
    .get("/assignments/:name", async (c) => {
      const assignment = assignmentIn(c);
      const status = await assignmentStatus(services, assignment);
      return sendPage(
        c,
        await assignmentStatusPage(live.course, assignment, status, {
          problems: live.problems(),
          isRegrading: c.req.query("regrading") !== undefined,
        }),
      );
    })
    .get("/assignments/:name/overview", async (c) => {
      const assignment = assignmentIn(c);
      return sendWithNavigation(c, await overviewPage(services, assignment), backTo(assignment));
    })
    .get("/assignments/:name/similar", async (c) => {
      const assignment = assignmentIn(c);
      const files = await similarFilesSoon(services, assignment);
      return files
        ? sendWithNavigation(c, files.page, backTo(assignment))
        : sendPage(c, comparingPage(assignment));
    })
    .get("/assignments/:name/gradebook", async (c) => {
      const assignment = assignmentIn(c);
      return sendPage(c, gradebookPage(assignment, await filledGradebook(services, assignment)));
    })
    .get("/assignments/:name/report", async (c) => {
      const assignment = assignmentIn(c);
      const person = live.course.people.get(c.req.query("student") ?? "");
      if (!person) throw new Refusal(404, "Nobody on the roster has this id.");
      const served = await live.require(assignment);
      const student = services.statuses.of({ assignment, person });
      const report = reportSoFar(services, served, student);
      return sendPage(c, staffReportPage(live.course, student, report));
    })
    .post("/assignments/:name/regrade", async (c) => {
      const assignment = assignmentIn(c);
      await regrade(services, assignment);
      return c.redirect(`${staffPath(assignment.name)}?regrading`, 303);
    });
}

// Both sets of routes start from this one, so none of them can come before the guard.
function guardedDownloads(services: Services): Hono<Admitted> {
  const routes = new Hono<Admitted>().use(async (c, next) => {
    if (c.var.person.role !== "staff") throw new Refusal(403, "This is for staff only.");
    await next();
  });
  for (const [file, make] of Object.entries(downloads)) {
    routes.get(`/assignments/:name/${file}`, async (c) => {
      const assignment = assignmentIn(c);
      return attachment(c, `${assignment.name}-${file}`, await make(services, assignment));
    });
  }
  return routes;
}

function backTo({ name }: CourseAssignment): Page["back"] {
  return { path: staffPath(name), label: name };
}

async function regrade(services: Services, assignment: CourseAssignment): Promise<void> {
  await services.live.require(assignment);
  services.store.results.forget(assignment.key);
  gradeWhatIsPending(services, [assignment]);
}
