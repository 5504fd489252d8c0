import { html } from "hono/html";
import type { Course } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { harmless } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { type Clock, readableTime } from "../deadlines.ts";
import type { Refusal } from "../refusal.ts";

export function badge(text: string, tone = ""): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function lateBadge(daysLate: number): Markup | false {
  return daysLate > 0 && badge(`${count(daysLate, "day")} late`, "optional");
}

export function callouts(warnings: readonly string[]): Markup[] {
  return warnings.map((each) => html`<div class="callout optional"><p>${harmless(each)}</p></div>`);
}

export function refusalCallout({ message, hint }: Refusal): Markup {
  return html`<div class="callout failed" role="alert"><p><b>${harmless(message)}</b></p>${hint && html`<p>${harmless(hint)}</p>`}</div>`;
}

/** Lets a wide table scroll sideways, also by keyboard. */
export function scrolling(label: string, table: Markup): Markup {
  return html`<div class="scrolls" tabindex="0" role="region" aria-label="${label}">${table}</div>`;
}

export function shownTime({ timezone }: Course, timestamp: string, clock?: Clock): string {
  return readableTime(Date.parse(timestamp), timezone, clock);
}

export function dueText(course: Course, due: string | null): string {
  return due === null ? "No deadline" : `Due ${shownTime(course, due)}`;
}
