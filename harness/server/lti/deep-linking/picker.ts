import type { Context } from "hono";
import { html } from "hono/html";
import type { Course, CourseAssignment } from "../../../model/course.ts";
import { readableTime } from "../../deadlines.ts";
import type { Admitted } from "../../http/access.ts";
import { Refusal } from "../../refusal.ts";
import { refusalCallout } from "../../web/parts.ts";
import { sendFramePage } from "../frame-page.ts";
import { ltiPaths } from "../paths.ts";
import { fieldsOf, ownUrl } from "../request.ts";
import { signed } from "../sign.ts";
import type { OpenPick, Picks } from "./picks.ts";
import { columnMaximum, replyClaims } from "./reply.ts";

export function sendPicker(c: Context<Admitted>, pick: OpenPick, refusal?: Refusal): Response {
  const { live } = c.var.services;
  const { course } = live;
  const { accept_multiple: several } = pick.settings;
  const choices = [...course.assignments.values()].map(
    (assignment) =>
      html`<label><input type="${several ? "checkbox" : "radio"}" name="assignment" value="${assignment.key}"${!several && html` required`}>
<span><b>${assignment.name}</b> <span class="muted">${datesOf(course, assignment)} · Out of ${columnMaximum(live, pick, assignment)}</span></span></label>`,
  );
  const offer = html`<fieldset class="choices" aria-label="Assignments">${choices}</fieldset>
<p class="muted">An assignment gets a link, and a gradebook column. Its dates stay those of course.yaml.</p>`;
  return sendFramePage(c, {
    title: several ? "Pick assignments" : "Pick an assignment",
    framedBy: framersOf(pick),
    script: "hand-back.js",
    body: html`${refusal && refusalCallout(refusal)}<form method="post" action="${ltiPaths.pick}"><input type="hidden" name="ticket" value="${pick.ticket}">
${choices.length > 0 ? offer : html`<p>course.yaml has no assignments yet.</p>`}
<div class="actions">${choices.length > 0 && html`<button class="primary">Add to the LMS</button>`}<button name="cancel" value="1" formnovalidate>Cancel</button></div></form>`,
  });
}

/** Takes the picker's form, and gives the page that carries the signed answer to the LMS. */
export async function answerPicker(c: Context<Admitted>, picks: Picks): Promise<Response> {
  const { live, store, now } = c.var.services;
  const fields = await fieldsOf(c);
  const pick = picks.find(fields.get("ticket") ?? "");
  const keys = fields.has("cancel") ? [] : [...new Set(fields.getAll("assignment"))];
  const chosen = keys.flatMap((key) => live.course.assignments.get(key) ?? []);
  const mistakes: [boolean, string][] = [
    [keys.length === 0 && !fields.has("cancel"), "Nothing was picked."],
    [chosen.length < keys.length, "That assignment is no longer in course.yaml."],
    [keys.length > 1 && !pick.settings.accept_multiple, "The LMS takes only one here."],
  ];
  const [, mistake] = mistakes.find(([isMade]) => isMade) ?? [];
  if (mistake) {
    c.status(400);
    return sendPicker(c, pick, new Refusal(400, mistake));
  }
  const reply = await signed(store.lms.keys, now(), replyClaims(live, pick, chosen, ownUrl(c)));
  const returnUrl = pick.settings.deep_link_return_url;
  return sendFramePage(c, {
    title: "Going back to the LMS",
    framedBy: framersOf(pick),
    postsTo: returnUrl,
    script: "send-form.js",
    body: html`<form method="post" action="${returnUrl}"><input type="hidden" name="JWT" value="${reply}">
<div class="actions"><button class="primary">Continue</button></div></form>`,
  });
}

function framersOf({ settings, lmsCourse }: OpenPick): string[] {
  return [settings.deep_link_return_url, lmsCourse.issuer];
}

function datesOf({ timezone }: Course, { opens, due }: CourseAssignment): string {
  const deadline = due === undefined ? "No deadline" : `Due ${readableTime(due, timezone)}`;
  return opens === undefined ? deadline : `Opens ${readableTime(opens, timezone)} · ${deadline}`;
}
