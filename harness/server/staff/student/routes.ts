import { type Context, Hono } from "hono";
import { fileNamesFor } from "../../../batch/file-names.ts";
import type { CourseAssignment, Person } from "../../../model/course.ts";
import { KB } from "../../../model/limits.ts";
import type { Admitted } from "../../http/access.ts";
import { attachment, zipOfSubmissions } from "../../http/downloads.ts";
import { limitForm } from "../../http/form-limit.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { sendPage } from "../../web/layout.ts";
import { applyForm } from "../exceptions/change.ts";
import { workPath } from "../paths.ts";
import { changesPage, sourcePage } from "./source-pages.ts";
import { studentPage } from "./student-page.ts";
import { findVersion, type Version, versionsOf } from "./versions.ts";
import { workPage } from "./work-page.ts";

const formLimit = limitForm(64 * KB, "That form is too long, so nothing was done.");

/** For /staff/student, behind the guard that admits only staff. */
export function studentRoutes(services: Services): Hono<Admitted> {
  const { live, store, statuses } = services;
  const studentIn = (c: Context): Promise<StudentStatus> =>
    currentStatus(services, live.find(c.req.query("assignment") ?? ""), c.req.query("id"));
  const versionIn = (student: StudentStatus, id: string | undefined): Version =>
    findVersion(versionsOf(services, student), id ?? student.counted?.id);

  return new Hono<Admitted>()
    .get("/", async (c) =>
      c.req.query("assignment") === undefined
        ? sendPage(c, await studentPage(services, personWith(services, c.req.query("id"))))
        : sendPage(c, workPage(services, await studentIn(c))),
    )
    .post("/", formLimit, async (c) => {
      const fields = Object.fromEntries(new URLSearchParams(await c.req.text()));
      const participant = await studentIn(c);
      if (participant.person.role !== "student")
        throw new Refusal(409, "Only a student can have an extension or an override.");
      const draft = applyForm(services, statuses.of(participant), c.var.person, fields);
      if (!draft) return c.redirect(`${workPath(participant)}#exceptions`, 303);
      c.status(draft.refusal?.status ?? 409);
      return sendPage(c, workPage(services, statuses.of(participant), draft));
    })
    .get("/source", async (c) => {
      const student = await studentIn(c);
      const version = versionIn(student, c.req.query("version"));
      return sendPage(c, await sourcePage(services, student, version));
    })
    .get("/changes", async (c) => {
      const student = await studentIn(c);
      const to = versionIn(student, c.req.query("to"));
      const versions = versionsOf(services, student);
      const previous = versions[to.number - 2] ?? to;
      const from = findVersion(versions, c.req.query("from") ?? previous.submission.id);
      return sendPage(c, await changesPage(services, student, from, to));
    })
    .get("/download", async (c) => {
      const student = await studentIn(c);
      const { number, submission } = versionIn(student, c.req.query("version"));
      const { id } = student.person;
      const name = `${student.assignment.name}-${fileNamesFor([id]).get(id)}-${number}`;
      const zip = await zipOfSubmissions(store.submissions, [[name, submission]]);
      return attachment(c, `${name}.zip`, zip);
    });
}

/** Under the assignment as its files are now, also if it has never loaded. */
export async function currentStatus(
  services: Services,
  assignment: CourseAssignment,
  id: string | undefined,
): Promise<StudentStatus> {
  const person = personWith(services, id);
  await services.live.require(assignment).catch(() => undefined);
  return services.statuses.of({ assignment, person });
}

function personWith({ live }: Services, id = ""): Person {
  const person = live.course.people.get(id);
  if (person) return person;
  throw new Refusal(404, "Nobody on the roster has this id.");
}
