import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { withCommas } from "../../support/text.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { keyOf, type Queue } from "./queue.ts";

export function workTitle(student: StudentStatus, hidesNames: boolean): string {
  if (hidesNames) return `Work ${keyOf(student)}`;
  return harmlessLine(student.team ? `Team ${student.team.name}` : student.person.name);
}

/** The student's id, or a team's members. */
export function workOwners({ team, person }: StudentStatus): string {
  return harmlessLine(team ? team.members.map(({ name }) => name).join(", ") : person.id);
}

export function progress({ counts, entries }: Queue): Markup {
  const done = counts.marked + counts.overridden;
  return html`<label class="progress"><progress value="${done}" max="${entries.length}"></progress> ${withCommas(done)} of ${withCommas(entries.length)} done</label>`;
}

/** The attribute by which assets/keys.js finds a control, and the key as it is shown. */
export function shortcut(key: string): { attribute: Markup; shown: Markup } {
  const name = /[A-Z]/.test(key) ? `Shift+${key}` : key;
  return {
    attribute: html`data-key="${key}" aria-keyshortcuts="${name}"`,
    shown: html`<kbd aria-hidden="true">${name.replace("Shift+", "⇧")}</kbd>`,
  };
}

export function keyedLink(key: string, path: string, label: string, look = "button"): Markup {
  const { attribute, shown } = shortcut(key);
  return html`<a class="${look}" href="${path}" ${attribute}>${label} ${shown}</a>`;
}
