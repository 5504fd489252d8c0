import { Hono } from "hono";
import * as z from "zod";
import { type RefusalBody, type SubmissionContent, wireFilesOf } from "../../model/course-api.ts";
import { type FileEntry, fileEntry } from "../../model/files.ts";
import { jsonOf } from "../../support/json.ts";
import { isoTime } from "../deadlines.ts";
import { pretestHeldUp } from "../full-disk.ts";
import { assignmentsFor } from "../opening.ts";
import { awaitPretest, startPretest } from "../pretesting.ts";
import { history } from "../receipts.ts";
import { Refusal, refusalOf } from "../refusal.ts";
import { profileOf, scoreOf } from "../scores.ts";
import type { Services } from "../services.ts";
import { staffApi } from "../staff/routes.ts";
import { findSubmission, submit } from "../submitting.ts";
import type { Access, Admitted } from "./access.ts";
import { describeRequest, participantIn } from "./access.ts";
import { receiveBody, uploadLimit } from "./uploads.ts";

// Shorter than any proxy's timeout.
const longPollMs = 10_000;

const uploadBody = z.object({
  files: z.array(
    z.object({ path: z.string(), content: z.string(), executable: z.boolean().default(false) }),
  ),
});

export function apiRoutes(services: Services, access: Access): Hono<Admitted> {
  const { live, store } = services;
  const api = new Hono<Admitted>();

  api.use(async (c, next) => {
    const token = /^Bearer (.*)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    c.set("person", access.admit(c, token));
    await next();
  });

  api.get("/me", (c) => c.json(profileOf(services, c.var.person)));

  api.post("/assignments/:name/submissions", uploadLimit(4 / 3), async (c) => {
    const participant = participantIn(c);
    const { body, time } = await receiveBody(c);
    const files = filesOf(jsonOf(new TextDecoder().decode(body)));
    return c.json(await submit(services, participant, files, time), 201);
  });

  api.get("/assignments/:name/submissions", async (c) =>
    c.json(await history(services, participantIn(c))),
  );

  api.get("/assignments/:name/submissions/:timestamp", (c) => {
    const submission = findSubmission(services, participantIn(c), c.req.param("timestamp"));
    const files = wireFilesOf(store.submissions.content(submission));
    return c.json<SubmissionContent>({
      timestamp: isoTime(submission.time, live.course.timezone),
      files,
    });
  });

  api.post("/assignments/:name/pretests", async (c) =>
    c.json(await startPretest(services, participantIn(c)), 202),
  );

  api.get("/pretests/:id", async (c) => {
    const id = Number(c.req.param("id"));
    const pretest = await awaitPretest(services, id, c.var.person, longPollMs);
    if (!pretest.report && store.disk.isAwaited) throw pretestHeldUp();
    return c.json(pretest);
  });

  api.get("/scores", async (c) => {
    const { person } = c.var;
    const assignments = assignmentsFor(services, person);
    return c.json(
      await Promise.all(
        assignments.map((assignment) => scoreOf(services, { assignment, person }, longPollMs)),
      ),
    );
  });

  api.route("/staff", staffApi(services));

  api.all("*", () => {
    throw new Refusal(404, "There is no such route.");
  });

  api.onError((error, c) => {
    const { status, message, hint } = refusalOf(error, services.log, describeRequest(c));
    return c.json<RefusalBody>({ error: { message, hint } }, status);
  });
  return api;
}

function filesOf(body: unknown): [string, FileEntry][] {
  const parsed = uploadBody.safeParse(body);
  if (!parsed.success)
    throw new Refusal(400, 'The body must be JSON: { "files": [{ "path", "content" }] }.');
  return parsed.data.files.map(({ path, content, executable }) => {
    const bytes = Buffer.from(content, "base64");
    // Node skips what is not base64, which would store other bytes than were meant.
    if (Math.ceil(bytes.length / 3) * 4 !== content.length)
      throw new Refusal(400, "A file's content must be padded base64.");
    return [path, fileEntry(bytes, executable)];
  });
}
