// The students on an assignment's page.
import { html } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { harmlessLine } from "../../support/harmless.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { freeDaysText } from "../status/wording.ts";
import { staffPath } from "../web/paths.ts";
import type { Class } from "./class-of.ts";
import { isPerfect } from "./counts.ts";
import { extendedBy, givenTo } from "./exceptions/given.ts";
import { givenMarkup } from "./exceptions/given-markup.ts";
import { type ListRules, listingOf } from "./listing.ts";
import { gradeMarkup, nameMarkup, submittedMarkup } from "./parts.ts";
import { workPath } from "./paths.ts";

const rules: ListRules<StudentStatus> = {
  filters: {
    perfect: ["Perfect", isPerfect],
    imperfect: ["Graded, not perfect", (each) => each.score !== null && !isPerfect(each)],
    pending: ["Pending", ({ outcome }) => outcome === "pending"],
    unmarked: ["Unmarked", ({ outcome }) => outcome === "unmarked"],
    error: ["Not graded", ({ outcome }) => outcome === "error"],
    "not-submitted": ["Nothing submitted", ({ counted }) => !counted],
    late: ["Late", ({ daysLate }) => daysLate > 0],
    extension: ["With an extension", ({ extension }) => extension !== undefined],
    override: [
      "With an override",
      ({ adjustments }) => adjustments.some(({ kind }) => kind !== "deduct"),
    ],
  },
  sorts: { time: ({ counted }) => counted?.time, score: ({ score }) => score },
};

export function classTable(
  services: Services,
  { assignment, students }: Class,
  query: Record<string, string>,
): Markup {
  const path = staffPath(assignment.name);
  const { rows, finder, pager, heading } = listingOf(students, rules, path, query);
  const lines = rows.map(
    (
      student,
    ) => html`<tr><td>${nameMarkup(student.person, workPath(student))}${student.team && html`<div class="muted">Team ${harmlessLine(student.team.name)}</div>`}</td>
<td>${workMarkup(services, student)}</td><td class="number">${gradeMarkup(student)}</td></tr>`,
  );
  return html`<section class="card" id="students"><h2>Students</h2>${finder}<table class="list rows students">
<thead><tr>${heading("Student", "name")}${heading("Counted submission", "time")}${heading("Score", "score", "number")}</tr></thead>
<tbody>${lines}</tbody></table>${pager}</section>`;
}

/** The submission that counts, and all that moves its deadline or its score. */
export function workMarkup(services: Services, student: StudentStatus): Markup {
  const { course } = services.live;
  const { penalty, freeDaysUsed, isOpen } = student;
  const teammate = extendedBy(services, student);
  const remarks = [
    freeDaysUsed.most > 0 && `Uses ${freeDaysText(freeDaysUsed)}.`,
    penalty && !isOpen && `Loses ${penalty.amount}%.`,
    teammate && `Has the extension of ${harmlessLine(teammate.name)}.`,
  ].filter(Boolean);
  return html`${submittedMarkup(student, course.timezone)}${remarks.length > 0 && html`<div class="muted">${remarks.join(" ")}</div>`}
${givenTo(services, student).map((given) => givenMarkup(course, given))}`;
}
