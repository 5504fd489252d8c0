import { html } from "hono/html";
import type { Course } from "../../../model/course.ts";
import type { Markup } from "../../../report/html/page.ts";
import { harmless, harmlessLine } from "../../../support/harmless.ts";
import { readableTime } from "../../deadlines.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { badge } from "../../web/parts.ts";
import { workPath } from "../paths.ts";
import { givenTogether } from "./change.ts";
import { byWhom, type Given, givenTo, sourceText } from "./given.ts";

/** What it does, where it comes from, and why it was given. */
export function givenMarkup(course: Course, given: Given): Markup {
  const { content, reason, stored, noEffect } = given;
  const source = sourceText(course, given);
  return html`<div class="given${noEffect && " idle"}"><b>${harmlessLine(effectText(course, content))}</b>${reason && `: ${harmless(reason)}`}
${noEffect && badge("no effect", "optional")}<div class="muted">${harmlessLine(stored ? source : `From the file ${source}`)}</div></div>`;
}

/** All that the student has, with a way to remove it, and what was removed. */
export function exceptionsCard(services: Services, student: StudentStatus): Markup {
  const { course } = services.live;
  const { assignment, person } = student;
  const items = givenTo(services, student).map((given) => {
    const { stored, noEffect } = given;
    const removal =
      stored &&
      html`<form class="actions" method="post" action="${workPath(student)}"><input type="hidden" name="exception" value="${stored.id}">
<button name="form" value="remove">Remove</button>
${givenTogether(services.store, student, stored).length > 1 && html`<button name="form" value="remove-for-team">Remove for the whole team</button>`}</form>`;
    return html`<li class="top middle"><div>${givenMarkup(course, given)}${noEffect && html`<div class="optional toned">${harmless(noEffect)}</div>`}</div>
${removal ?? html`<span class="muted">Change it in that file.</span>`}</li>`;
  });
  const removed = (services.store.exceptions.of(assignment.key).get(person.id) ?? []).flatMap(
    (stored) => {
      const { content, reason, removedBy, removedAt } = stored;
      if (removedBy === null || removedAt === null) return [];
      return html`<li>${givenMarkup(course, { content, reason, stored })}<div class="muted">Removed ${harmlessLine(byWhom(course, removedBy, removedAt))}</div></li>`;
    },
  );
  return html`<section class="card" id="exceptions"><h2>Extensions and overrides</h2>
${items.length > 0 ? html`<ul class="exceptions">${items}</ul>` : html`<p class="muted">There are none.</p>`}
${removed.length > 0 && html`<details><summary>Removed: ${removed.length}</summary><ul class="exceptions">${removed}</ul></details>`}</section>`;
}

function effectText({ timezone }: Course, content: Given["content"]): string {
  if (content.kind === "extension") return `Extension to ${readableTime(content.due, timezone)}`;
  const { kind, amount, group } = content;
  if (kind === "set") return `${group ?? "Total"} set to ${amount}`;
  return `${amount < 0 ? "" : "+"}${amount} ${group === undefined ? "on the total" : `in ${group}`}`;
}
