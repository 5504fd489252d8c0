import { html } from "hono/html";
import type { Markup } from "../../../report/html/page.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { listOf } from "../../../support/text.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { callouts, refusalCallout } from "../../web/parts.ts";
import { options } from "../listing.ts";
import { workPath } from "../paths.ts";
import { confirmationOf, type Draft, lastSeen } from "./change.ts";
import { type Fields, longest } from "./read-form.ts";

export function exceptionForms(services: Services, student: StudentStatus, draft?: Draft): Markup {
  const { course } = services.live;
  const groups = services.live.current(student.assignment.key)?.version.assignment.groups ?? [];
  const targets = groups.map(({ name }): [string, string] => [name, `The group ${name}`]);
  const form = (name: "extension" | "override", inputs: (typed: Fields) => Markup): Markup => {
    const own = draft?.fields.form === name ? draft : undefined;
    const { fields = { team: "all" }, refusal, warnings } = own ?? {};
    // Until it is carried out, the form stays the one that was first sent.
    const seen = fields.seen ?? lastSeen(services.store, student);
    const members = student.team?.members.map((each) => harmlessLine(each.name)) ?? [];
    return html`<form class="card" id="${name}" method="post" action="${workPath(student)}#${name}"><h2>Give an ${name}</h2>
${refusal && refusalCallout(refusal)}${warnings && html`<div role="alert">${callouts(warnings)}<p>Nothing was given yet.</p></div>`}
<input type="hidden" name="form" value="${name}"><input type="hidden" name="seen" value="${seen}">${inputs(fields)}
<label class="field">Reason <span class="muted">${name === "override" ? "The student sees it with their score." : "Only staff see it."}</span>
<input name="reason" value="${fields.reason}" required maxlength="${longest.reason}" autocomplete="off"></label>
${members.length > 1 && html`<label class="field"><input type="checkbox" name="team" value="all"${fields.team && " checked"}>For the whole team: ${listOf(members)}</label>`}
<div class="actions"><button class="primary">Give the ${name}</button>
${warnings && html`<button name="confirmed" value="${confirmationOf(warnings)}">Give it anyway</button>`}</div></form>`;
  };
  const extension = form(
    "extension",
    ({
      due,
    }) => html`<label class="field">New deadline <span class="muted">Such as 2027-10-27 23:59, in ${course.timezone} time. A date alone is the end of that day.</span>
<input name="due" value="${due}" required maxlength="${longest.value}" autocomplete="off"></label>
${student.team && html`<p class="muted">A team's deadline is the latest of its members'.</p>`}`,
  );
  const override = form(
    "override",
    ({
      group,
      kind,
      amount,
    }) => html`<label class="field">Score<select name="group">${options([["", "The total"], ...targets], group)}</select></label>
<label class="field">Change<select name="kind">${options(
      [
        ["add", "Add these points"],
        ["set", "Set it to these points"],
      ],
      kind,
    )}</select></label>
<label class="field">Points <span class="muted">To subtract, add a negative number.</span><input name="amount" value="${amount}" required maxlength="${longest.value}" autocomplete="off"></label>`,
  );
  return html`<div class="columns">${extension}${override}</div>`;
}
