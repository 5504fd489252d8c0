import { html } from "hono/html";
import type { Course } from "../../../model/course.ts";
import type { Markup } from "../../../report/html/page.ts";
import type { StoredSubmission } from "../../../store/submissions.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { count } from "../../../support/text.ts";
import { readableTime } from "../../deadlines.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { knownToCount, whyItCounts } from "../../status/wording.ts";
import { badge, lateBadge } from "../../web/parts.ts";
import { options } from "../listing.ts";
import { workPath } from "../paths.ts";

export interface Version {
  /** From 1, in the order of arrival. */
  number: number;
  submission: StoredSubmission;
}

/** The oldest first, with what the student handed in for a team that they have left. */
export function versionsOf({ store }: Services, student: StudentStatus): Version[] {
  const own = store.submissions.of(student.assignment.key, student.person.id);
  return [...new Set([...student.submissions, ...own])]
    .sort((a, b) => a.id - b.id)
    .map((submission, at) => ({ number: at + 1, submission }));
}

/** An address names a version by its submission's id, which stays when a team changes. */
export function findVersion(
  versions: readonly Version[],
  id: string | number | undefined,
): Version {
  const found = versions.find(({ submission }) => String(submission.id) === String(id));
  if (found) return found;
  throw new Refusal(
    404,
    versions.length > 0 ? "This student has no such version." : "This student submitted nothing.",
  );
}

export function versionText(course: Course, { number, submission }: Version): string {
  const author = course.people.get(submission.person)?.name ?? submission.person;
  return `Version ${number}, ${readableTime(submission.time, course.timezone)}, by ${harmlessLine(author)}`;
}

export function versionsCard(services: Services, student: StudentStatus): Markup {
  const versions = versionsOf(services, student);
  const [before, latest] = versions.slice(-2);
  if (!before)
    return html`<section class="card"><h2>Versions</h2><p class="muted">Nothing was submitted.</p></section>`;
  const why =
    student.why === "undecided"
      ? "The submission with the best score will count. Not all results are known yet."
      : whyItCounts(student);
  const rows = versions.map((each, at) => versionRow(services, student, each, versions[at - 1]));
  return html`<section class="card"><h2>Versions</h2><p class="muted">${why} The points are from the cases alone, before marks, penalty and overrides.</p>
<table class="list rows versions"><thead><tr><th>Version</th><th>Submitted by</th><th class="number">Points</th><th></th></tr></thead><tbody>${rows.toReversed()}</tbody></table>
${latest && compareForm(student, versions, before, latest)}</section>`;
}

export function compareForm(
  { assignment, person }: StudentStatus,
  versions: readonly Version[],
  from: Version,
  to: Version,
): Markup {
  const select = (name: string, label: string, chosen: Version): Markup => {
    const all = versions.map(({ number, submission }): [string, string] => [
      String(submission.id),
      `${label} version ${number}`,
    ]);
    return html`<select name="${name}" aria-label="${label}">${options(all, String(chosen.submission.id))}</select>`;
  };
  return html`<form class="actions" action="/staff/student/changes"><input type="hidden" name="id" value="${person.id}"><input type="hidden" name="assignment" value="${assignment.name}">
${select("from", "From", from)}${select("to", "To", to)}<button>Compare</button></form>`;
}

function versionRow(
  services: Services,
  student: StudentStatus,
  { number, submission }: Version,
  previous: Version | undefined,
): Markup {
  const { people, timezone } = services.live.course;
  const { id, time, person } = submission;
  const { deadline, submissions } = student;
  const lateness = submissions.includes(submission)
    ? html`${lateBadge(deadline.daysLate(time))} ${deadline.isTooLate(time) && badge("past the last day", "failed")}`
    : badge("for another team");
  const changes =
    previous && workPath(student, "/changes", { from: previous.submission.id, to: id });
  return html`<tr><td><b>${number}.</b> ${readableTime(time, timezone)} ${knownToCount(student)?.id === id && badge("counts", "passed")} ${lateness}</td>
<td>${harmlessLine(people.get(person)?.name ?? person)}</td><td class="number">${pointsOf(services, submission)}</td>
<td class="number">${changes && html`<a href="${changes}">Changes</a>`}<a href="${workPath(student, "/source", { version: id })}">Source</a><a href="${workPath(student, "/download", { version: id })}">Download</a></td></tr>`;
}

// Only what can count is graded, so an earlier version may have no result.
function pointsOf({ live, store }: Services, submission: StoredSubmission): Markup | string {
  const version = live.current(submission.assignment)?.version;
  const totals = version && store.results.totalsOf(submission, version.digest);
  if (!totals) return html`<span class="muted">no result</span>`;
  if (totals.score === null)
    return badge(totals.isUnreadable ? "unreadable" : "not graded", "error");
  return count(totals.score, "point");
}
