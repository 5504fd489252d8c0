import { basename } from "node:path";
import { Hono } from "hono";
import type { Admitted } from "../access.ts";
import { receiveBody } from "../arrival.ts";
import { isoTime } from "../deadlines.ts";
import { attachment, zipOfSubmissions } from "../downloads.ts";
import { awaitPretest, startPretest } from "../pretesting.ts";
import { scoreOf } from "../scores.ts";
import type { Services } from "../services.ts";
import { findSubmission, receiptOf, submit } from "../submitting.ts";
import { uploadLimit } from "../upload-limit.ts";
import { assignmentPage } from "./assignment-page.ts";
import { homePage } from "./home-page.ts";
import { sendPage } from "./layout.ts";
import { submissionPath } from "./paths.ts";
import { filesInForm } from "./read-form.ts";
import { pretestPage, receiptPage, scorePage } from "./result-pages.ts";

// After this, a page says that it is waiting.
const timeoutMs = 1000;

/** What everyone can do with their own work. Each form leads on to a page that is safe to reload. */
export function studentRoutes(services: Services): Hono<Admitted> {
  const { live, store } = services;
  return new Hono<Admitted>()
    .get("/", async (c) =>
      sendPage(c, live.course, await homePage(services, c.var.person, timeoutMs)),
    )
    .get("/assignments/:name", async (c) => {
      const assignment = live.find(c.req.param("name"));
      const score = await scoreOf(services, assignment, c.var.person, timeoutMs);
      return sendPage(c, live.course, assignmentPage(services, assignment, c.var.person, score));
    })
    .post("/assignments/:name/submissions", uploadLimit(services, 1), async (c) => {
      const assignment = live.find(c.req.param("name"));
      const { body, time } = await receiveBody(c, services);
      const files = await filesInForm(c.req, body, live.course.limits);
      return c.redirect(
        submissionPath(await submit(services, assignment, c.var.person, files, time)),
        303,
      );
    })
    .get("/assignments/:name/submissions/:timestamp", async (c) => {
      const assignment = live.find(c.req.param("name"));
      const stored = findSubmission(services, assignment, c.var.person, c.req.param("timestamp"));
      const receipt = await receiptOf(services, assignment, c.var.person, stored);
      return sendPage(c, live.course, receiptPage(live.course, receipt));
    })
    .get("/assignments/:name/submissions/:timestamp/download", async (c) => {
      const assignment = live.find(c.req.param("name"));
      const stored = findSubmission(services, assignment, c.var.person, c.req.param("timestamp"));
      const [file, ...others] = store.submissions.listing(stored);
      if (file && others.length === 0)
        return attachment(c, basename(file.path), store.submissions.bytesOf(file));
      const time = isoTime(stored.time, live.course.timezone).slice(0, 19).replaceAll(":", "");
      const name = `${assignment.name}-${time}`;
      return attachment(
        c,
        `${name}.zip`,
        await zipOfSubmissions(store.submissions, [[name, stored]]),
      );
    })
    .post("/assignments/:name/pretests", async (c) => {
      const { id } = await startPretest(services, live.find(c.req.param("name")), c.var.person);
      return c.redirect(`/pretests/${id}`, 303);
    })
    .get("/pretests/:id", async (c) => {
      const pretest = await awaitPretest(
        services,
        Number(c.req.param("id")),
        c.var.person,
        timeoutMs,
      );
      return sendPage(c, live.course, pretestPage(live.course, pretest));
    })
    .get("/assignments/:name/score", async (c) => {
      const score = await scoreOf(
        services,
        live.find(c.req.param("name")),
        c.var.person,
        timeoutMs,
      );
      return sendPage(c, live.course, scorePage(live.course, score));
    });
}
