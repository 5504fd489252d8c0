import { Hono } from "hono";
import type { CourseAssignment } from "../../model/course.ts";
import type { Admitted } from "../http/access.ts";
import { assignmentIn } from "../http/access.ts";
import { attachment } from "../http/downloads.ts";
import { lmsApi, lmsPages } from "../lti/staff-page-routes.ts";
import { markingRoutes } from "../marking/routes.ts";
import { gradeWhatIsPending } from "../pending-work.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import { sendPage, sendWithNavigation } from "../web/layout.ts";
import { staffPath } from "../web/paths.ts";
import { assignmentPage } from "./assignment-page.ts";
import { gradesCsv, submissionsZip } from "./class-files.ts";
import { coursePage } from "./course-page.ts";
import { courseCsv } from "./course-sheet.ts";
import { courseSheetPage } from "./course-sheet-page.ts";
import { assignmentStatus, courseStatus } from "./course-status.ts";
import { filledGradebook, gradebookPage } from "./gradebook.ts";
import { overviewPage } from "./overview.ts";
import { backTo } from "./parts.ts";
import { comparingPage, pairsCsv, similarFilesSoon } from "./similar-work.ts";
import { currentStatus, studentRoutes } from "./student/routes.ts";
import { reportPage } from "./student/work-page.ts";

const downloads = {
  "grades.csv": gradesCsv,
  "gradebook.csv": async (services: Services, assignment: CourseAssignment): Promise<Buffer> =>
    (await filledGradebook(services, assignment)).bytes,
  "pairs.csv": pairsCsv,
  "submissions.zip": submissionsZip,
};

export function staffApi(services: Services): Hono<Admitted> {
  return guardedDownloads(services)
    .route("/lms", lmsApi(services))
    .get("/", async (c) => c.json(await courseStatus(services)))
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
  return guardedDownloads(services)
    .route("/assignments/:name/mark", markingRoutes(services))
    .route("/student", studentRoutes(services))
    .route("/lms", lmsPages(services))
    .get("/", async (c) => sendPage(c, await coursePage(services)))
    .get("/grades", async (c) => sendPage(c, await courseSheetPage(services, c.req.query())))
    .get("/assignments/:name", async (c) =>
      sendPage(c, await assignmentPage(services, assignmentIn(c), c.req.query())),
    )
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
    .get("/assignments/:name/gradebook", async (c) =>
      sendPage(c, await gradebookPage(services, assignmentIn(c))),
    )
    .get("/assignments/:name/report", async (c) => {
      const student = await currentStatus(services, assignmentIn(c), c.req.query("student"));
      return sendPage(c, reportPage(services, student));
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
  return routes.get("/grades.csv", async (c) =>
    attachment(c, "grades.csv", await courseCsv(services)),
  );
}

async function regrade(services: Services, assignment: CourseAssignment): Promise<void> {
  await services.live.require(assignment);
  services.store.results.forget(assignment.key);
  void gradeWhatIsPending(services, [assignment]);
}
