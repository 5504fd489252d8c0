import { html } from "hono/html";
import type { Course, CourseAssignment } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { count, withCommas } from "../../support/text.ts";
import { readableDuration, readableTime } from "../deadlines.ts";
import { lmsNotice } from "../lti/staff-page-notice.ts";
import type { Services } from "../services.ts";
import type { Page } from "../web/layout.ts";
import { callouts } from "../web/parts.ts";
import { staffPath } from "../web/paths.ts";
import { classNotices } from "./class-notices.ts";
import { classOf } from "./class-of.ts";
import { classTable } from "./class-table.ts";
import { type Counts, countsOf } from "./counts.ts";
import { markingProgress, otherVersionNotices } from "./marking-progress.ts";
import { factList, figures, noticeList, problemList, stateLine } from "./parts.ts";
import { staffStyles } from "./styles.ts";

/** With `regrading` in the query, the page follows the grading until it is done. */
export async function assignmentPage(
  services: Services,
  assignment: CourseAssignment,
  query: Record<string, string>,
): Promise<Page> {
  const theClass = await classOf(services, assignment);
  const table = classTable(services, theClass, query);
  const { notices, unusedOverrides } = await classNotices(services, theClass);
  const marking = await markingProgress(services, assignment);
  const { name, gradebook } = assignment;
  const path = staffPath(name);
  const counts = countsOf(theClass.students);
  const isFollowing = query.regrading !== undefined && theClass.served !== undefined;
  const unscored = counts.pending + counts.unmarked + counts.notGraded;
  const gaps = [
    ...(unscored > 0 ? [`The downloads have no score yet for ${count(unscored, "student")}.`] : []),
    ...(await otherVersionNotices(services, assignment)),
  ];
  return {
    title: `${name}: staff`,
    back: { path: "/staff", label: "Staff" },
    isWaiting: isFollowing && counts.pending > 0,
    styles: staffStyles,
    body: html`<h1>${name}</h1><div>${problemList(services)}${await lmsNotice(services, assignment)}${isFollowing && progress(counts)}</div>
<section class="card">${stateLine(services, assignment)}${policy(services.live.course, assignment)}${figures(counts)}${marking}</section>
<div>${noticeList([...unusedOverrides, ...notices])}</div>
<div class="columns"><section class="card"><h2>Results</h2><div>${callouts(gaps)}</div><div class="actions">
<a class="button primary" href="${path}/overview">Class overview</a>
<a class="button" href="${path}/similar">Similar work</a>
<a class="button" href="${path}/grades.csv">grades.csv</a>
${gradebook && html`<a class="button" href="${path}/gradebook">Gradebook</a>`}
<a class="button" href="${path}/submissions.zip">submissions.zip</a></div></section>
<form class="card" method="post" action="${path}/regrade"><h2>Regrade</h2>
<p class="muted">Runs every case again for everyone. Marks, extensions and overrides stay. A changed assignment is regraded without this.</p>
<div class="actions"><button>Regrade everyone</button></div></form></div>${table}`,
  };
}

function progress({ submitted, pending, notGraded }: Counts): Markup {
  if (pending === 0)
    return html`<div class="callout ${notGraded > 0 ? "error" : "passed"}" role="status"><p>Everyone has been graded again.${notGraded > 0 && ` The work of ${count(notGraded, "student")} could not be graded.`}</p></div>`;
  const done = submitted - pending;
  return html`<div class="callout" role="status"><p>Everyone is being graded again: ${withCommas(done)} of ${withCommas(submitted)} done. You can leave this page.</p>
<progress value="${done}" max="${submitted}" aria-label="Graded"></progress></div>`;
}

function policy(course: Course, assignment: CourseAssignment): Markup {
  const { opens, due, counts, teams } = assignment;
  const filled = [...teams.byKey.values()].filter(({ members }) => members.length > 0);
  return factList({
    Opens: opens !== undefined && readableTime(opens, course.timezone),
    Counts: counts === "best" ? "The best submission, after any penalty" : "The latest submission",
    "Late work": due !== undefined && latePolicy(course, assignment),
    Teams:
      filled.length > 0 &&
      `${count(filled.length, "team")} with ${count(teams.byMember.size, "student")}. Anyone else works alone`,
  });
}

function latePolicy(course: Course, { late }: CourseAssignment): string {
  const { percentPerDay, maxDays, grace, freeDays } = late;
  const costs = percentPerDay > 0 && maxDays !== 0;
  return [
    maxDays === 0 ? "Earns nothing" : costs ? `Costs ${percentPerDay}% a day` : "Costs nothing",
    maxDays && `for up to ${count(maxDays, "day")}`,
    grace > 0 && `after a grace of ${readableDuration(grace)}`,
    costs &&
      course.freeDays > 0 &&
      `with up to ${Math.min(freeDays, course.freeDays)} of each student's ${count(course.freeDays, "free day")}`,
  ]
    .filter(Boolean)
    .join(", ");
}
