import { basename } from "node:path";
import { Hono } from "hono";
import { isoTime } from "../deadlines.ts";
import type { Admitted } from "../http/access.ts";
import { participantIn } from "../http/access.ts";
import { attachment, zipOfSubmissions } from "../http/downloads.ts";
import { filesInForm, receiveBody, uploadLimit } from "../http/uploads.ts";
import { awaitPretest, startPretest } from "../pretesting.ts";
import { receiptOf } from "../receipts.ts";
import { scoreOf } from "../scores.ts";
import type { Services } from "../services.ts";
import { findSubmission, submit } from "../submitting.ts";
import { assignmentPage } from "./assignment-page.ts";
import { homePage } from "./home-page.ts";
import { sendPage } from "./layout.ts";
import { submissionPath } from "./paths.ts";
import { pretestPage, receiptPage, scorePage } from "./result-pages.ts";

// After this, a page says that it is waiting.
const timeoutMs = 1000;

/** What everyone can do with their own work. Each form leads on to a page that is safe to reload. */
export function studentRoutes(services: Services): Hono<Admitted> {
  const { live, store } = services;
  return new Hono<Admitted>()
    .get("/", async (c) => sendPage(c, await homePage(services, c.var.person, timeoutMs)))
    .get("/assignments/:name", async (c) => {
      const participant = participantIn(c);
      const score = await scoreOf(services, participant, timeoutMs);
      return sendPage(c, await assignmentPage(services, participant, score));
    })
    .post("/assignments/:name/submissions", uploadLimit(1), async (c) => {
      const participant = participantIn(c);
      const { body, time } = await receiveBody(c);
      const files = await filesInForm(c.req, body, live.course.limits);
      return c.redirect(submissionPath(await submit(services, participant, files, time)), 303);
    })
    .get("/assignments/:name/submissions/:timestamp", async (c) => {
      const participant = participantIn(c);
      const stored = findSubmission(services, participant, c.req.param("timestamp"));
      const receipt = await receiptOf(services, participant, stored);
      return sendPage(c, receiptPage(live.course, receipt));
    })
    .get("/assignments/:name/submissions/:timestamp/download", async (c) => {
      const participant = participantIn(c);
      const stored = findSubmission(services, participant, c.req.param("timestamp"));
      const [file, ...others] = store.submissions.listing(stored);
      if (file && others.length === 0)
        return attachment(c, basename(file.path), store.submissions.bytesOf(file));
      const time = isoTime(stored.time, live.course.timezone).slice(0, 19).replaceAll(":", "");
      const name = `${participant.assignment.name}-${time}`;
      return attachment(
        c,
        `${name}.zip`,
        await zipOfSubmissions(store.submissions, [[name, stored]]),
      );
    })
    .post("/assignments/:name/pretests", async (c) => {
      const { id } = await startPretest(
        services,
        participantIn(c),
        Number(c.req.query("lastSeen") ?? Infinity),
      );
      return c.redirect(`/pretests/${id}`, 303);
    })
    .get("/pretests/:id", async (c) => {
      const pretest = await awaitPretest(
        services,
        Number(c.req.param("id")),
        c.var.person,
        timeoutMs,
      );
      return sendPage(c, pretestPage(live.course, pretest));
    })
    .get("/assignments/:name/score", async (c) => {
      const score = await scoreOf(services, participantIn(c), timeoutMs);
      return sendPage(c, scorePage(live.course, score));
    });
}
