// One student's work on one assignment.
import { html } from "hono/html";
import type { Markup } from "../../../report/html/page.ts";
import { reportBody } from "../../../report/html/report-body.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { readableTime } from "../../deadlines.ts";
import { markingOf, otherVersionOf, rubricGroupsOf } from "../../marking/in-force.ts";
import { markingPath } from "../../marking/paths.ts";
import { reportSoFar } from "../../pending-work.ts";
import type { Services } from "../../services.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { freeDaysText } from "../../status/wording.ts";
import type { Page } from "../../web/layout.ts";
import { callouts } from "../../web/parts.ts";
import { assignmentPath } from "../../web/paths.ts";
import { viewAsForm } from "../../web/view-as.ts";
import { movedWork } from "../class-notices.ts";
import type { Draft } from "../exceptions/change.ts";
import { exceptionForms } from "../exceptions/forms.ts";
import { extendedBy } from "../exceptions/given.ts";
import { exceptionsCard } from "../exceptions/given-markup.ts";
import {
  backTo,
  factList,
  gradeMarkup,
  nameMarkup,
  problemList,
  submittedMarkup,
} from "../parts.ts";
import { studentPath, workPath } from "../paths.ts";
import { staffStyles } from "../styles.ts";
import { versionsCard } from "./versions.ts";

export function workPage(services: Services, student: StudentStatus, draft?: Draft): Page {
  const { assignment, person, counted } = student;
  const served = services.live.current(assignment.key);
  const hasRubric = served && rubricGroupsOf(served.version.assignment).length > 0;
  const isStudent = person.role === "student";
  const notices = movedWork(services, student);
  if (student.marks.size > 0 && otherVersionOf(markingOf(services.store, student), student))
    notices.push("The marks were given to another version than the one that counts now.");
  const { report, isWaiting } = reportOf(services, student);
  return {
    title: `${assignment.name}: ${person.name}`,
    back: backTo(assignment),
    // Following the server would take away what was typed.
    isWaiting: isWaiting && !draft,
    styles: staffStyles,
    body: html`<h1>${nameMarkup(person)}</h1><div>${problemList(services)}${callouts(notices)}</div>
<section class="card">${facts(services, student)}<div class="actions">
${hasRubric && counted && isStudent && html`<a class="button primary" href="${markingPath(assignment.name, { student: person.id })}">Mark by hand</a>`}
<a class="button" href="${studentPath(person.id)}">All assignments</a>${isStudent && viewAsForm(person, assignmentPath(assignment.name))}</div></section>
${versionsCard(services, student)}${exceptionsCard(services, student)}${isStudent && exceptionForms(services, student, draft)}
<div>${report && html`<h2>The report</h2>${report}`}</div>`,
  };
}

/** The report alone. */
export function reportPage(services: Services, student: StudentStatus): Page {
  const { assignment, person } = student;
  const { report, isWaiting } = reportOf(services, student);
  return {
    title: `${assignment.name}: ${person.name}`,
    back: backTo(assignment),
    isWaiting,
    body: html`<h1>${nameMarkup(person)}</h1>${problemList(services)}
<p>${submittedMarkup(student, services.live.course.timezone) ?? "Nothing submitted."}</p>
<p><a href="${workPath(student)}">Versions, source, extensions and overrides</a></p>${report}`,
  };
}

function reportOf(
  services: Services,
  student: StudentStatus,
): { report?: Markup; isWaiting?: boolean } {
  const { assignment, counted } = student;
  const served = services.live.current(assignment.key);
  if (!served || !counted) return {};
  const report = reportSoFar(services, served, student);
  return report
    ? { report: reportBody({ ...report, assignment: assignment.name }) }
    : { report: html`<p class="card" role="status">This is being graded.</p>`, isWaiting: true };
}

function facts(services: Services, student: StudentStatus): Markup {
  const { assignment, team, deadline, extension, penalty, freeDaysUsed, isOpen } = student;
  const { timezone } = services.live.course;
  const teammate = extendedBy(services, student);
  const whose = teammate ? `the extension of ${teammate.name}` : "an extension";
  const members = team?.members.map(
    (member, at) =>
      html`${at > 0 && ", "}<a href="${workPath({ assignment, person: member })}">${harmlessLine(member.name)}</a>`,
  );
  return factList({
    Assignment: assignment.name,
    Score: gradeMarkup(student),
    Deadline:
      deadline.due !== undefined &&
      html`${readableTime(deadline.due, timezone)} ${extension && html`<span class="muted">by ${harmlessLine(whose)} ${extension.fromPage ? "from the pages" : "in course.yaml"}</span>`}`,
    "Free days": freeDaysUsed.most > 0 && `Uses ${freeDaysText(freeDaysUsed)}`,
    Penalty: penalty && !isOpen && `${penalty.amount}%: ${penalty.reason}`,
    Team: team && html`<b>${harmlessLine(team.name)}</b>: ${members}`,
  });
}
