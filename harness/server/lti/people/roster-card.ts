// The rosters' part of the staff's page about the LMS.
import { html } from "hono/html";
import type { Markup } from "../../../report/html/page.ts";
import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { Member } from "../../../store/lms/members.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { count, firstFew, withCommas } from "../../../support/text.ts";
import { readableTime } from "../../deadlines.ts";
import type { Services } from "../../services.ts";
import { callouts } from "../../web/parts.ts";
import { lmsPath } from "../../web/paths.ts";

const rosterPath = `${lmsPath}/roster`;

const namesShown = 200;

export function rosterCard(services: Services): Markup {
  const places = services.rosters.places();
  return html`<section class="card" id="roster"><h2>Roster</h2>${places.map((each) => placeMarkup(services, each))}
${
  places.length === 0
    ? html`<p class="muted">The roster is read once someone has opened this course from the LMS.</p>`
    : html`<form class="actions" method="post" action="${rosterPath}"><button>Read the roster now</button></form>`
}</section>`;
}

function placeMarkup(
  { live, store, rosters }: Services,
  sources: [LmsCourse, ...LmsCourse[]],
): Markup {
  const [place] = sources;
  const { people, timezone } = live.course;
  const { readAt, problem } = rosters.stateOf(place);
  const members = store.lms.members.of(place);
  const current = members.filter(({ hasLeft }) => !hasLeft);
  const staff = current.filter(({ person }) => people.get(person)?.role === "staff").length;
  const warnings = [
    problem && `The roster could not be read, so nobody was locked out. ${problem}`,
    !sources.some(({ rosterUrl }) => rosterUrl) &&
      "The LMS has not offered its roster. People join when they first open the course, and nobody is locked out. Allow the tool to read names and roles, and open one of its links.",
  ];
  const lockedOut = members.filter(({ person }) => !people.has(person));
  const unmatched = current.filter(({ person, sourcedId }) => sourcedId && sourcedId !== person);
  return html`<p><b>${harmlessLine(place.title || place.context)}</b>: ${count(current.length - staff, "student")} and ${withCommas(staff)} staff.
<span class="muted">${readAt !== undefined && `Read at ${readableTime(readAt, timezone)}.`}</span></p>${callouts(warnings.flatMap((each) => each || []))}
${folded("Have left, and are locked out", "Their work is kept, and is there again if they come back.", lockedOut.map(nameOf))}
${folded(
  "Have another id here than in the LMS",
  "That id belongs to someone else, or they already had work under this one.",
  unmatched.map((each) => `${nameOf(each)} is ${each.sourcedId} in the LMS`),
)}`;
}

function nameOf({ name, person }: Member): string {
  return name ? `${name} (${person})` : person;
}

function folded(title: string, meaning: string, lines: string[]): Markup | false {
  const shown = firstFew(lines, namesShown, (rest) => `And ${withCommas(rest)} more.`);
  return (
    lines.length > 0 &&
    html`<details><summary>${title}: ${withCommas(lines.length)}</summary><p class="muted">${meaning}</p>
<ul class="names">${shown.map((each) => html`<li>${harmlessLine(each)}</li>`)}</ul></details>`
  );
}
