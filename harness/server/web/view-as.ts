// "See the course as a student does". The pages under /staff stay the staff member's own, so that
// their other tabs go on working. All others become the student's, and take no forms.

import { type Context, Hono, type MiddlewareHandler } from "hono";
import { html } from "hono/html";
import type { Person } from "../../model/course.ts";
import { KB } from "../../model/limits.ts";
import type { Markup } from "../../report/html/page.ts";
import type { Admitted } from "../http/access.ts";
import { limitForm } from "../http/form-limit.ts";
import { Refusal } from "../refusal.ts";
import { isReading } from "./page-owner.ts";
import { addressOf, isStaffPath, ownPath } from "./paths.ts";

/** The button for a staff page. `next` is the student's page to open, if not their first. */
export function viewAsForm(student: Person, next?: string): Markup {
  return html`<form method="post" action="/staff/view-as"><input type="hidden" name="student" value="${student.id}">
${next && html`<input type="hidden" name="next" value="${next}">`}<button>See the course as this student</button></form>`;
}

const formLimit = limitForm(16 * KB, "This is too long to be an id.");

/** Without a student, the form ends the view, and leads back to the page on which it began. */
export function viewAsRoutes(): Hono<Admitted> {
  return new Hono<Admitted>().post("/staff/view-as", formLimit, async (c) => {
    const { services, signedIn } = c.var;
    if (signedIn?.person.role !== "staff") throw new Refusal(403, "This is for staff only.");
    const { session } = signedIn;
    const { student, next } = await fieldsOf(c);
    if (!student) {
      services.store.sessions.update({ ...session, viewing: null, returnTo: null });
      return c.redirect(session.returnTo ?? "/staff", 303);
    }
    if (services.live.course.people.get(student)?.role !== "student")
      throw new Refusal(404, "No student on the roster has this id.");
    const returnTo = ownPath(addressOf(c.req.header("referer"))) ?? null;
    services.store.sessions.update({ ...session, viewing: student, returnTo });
    return c.redirect(ownPath(next) ?? "/", 303);
  });
}

/** Puts the student in the staff member's place, for the routes outside /staff. */
export const asViewedStudent: MiddlewareHandler<Admitted> = async (c, next) => {
  const student = viewedStudent(c);
  if (!student || isStaffPath(c.req.path)) return next();
  c.set("person", student);
  if (isReading(c)) return next();
  throw new Refusal(
    403,
    `You are seeing the course as ${student.name} does, so nothing was done.`,
    "To submit or pre-test work of your own, leave the student's view first.",
  );
};

/** It is asked on each request: either of the two may have got another role since. */
export function viewedStudent(c: Context<Admitted>): Person | undefined {
  const { services, signedIn } = c.var;
  if (signedIn?.person.role !== "staff" || signedIn.session.viewing === null) return undefined;
  const student = services.live.course.people.get(signedIn.session.viewing);
  return student?.role === "student" ? student : undefined;
}

async function fieldsOf(c: Context): Promise<{ student?: string; next?: string }> {
  const form = await c.req.parseBody().catch(() => {
    throw new Refusal(400, "The form did not arrive whole.");
  });
  return Object.fromEntries(Object.entries(form).filter(([, value]) => typeof value === "string"));
}
