// The LMS's sheet with the scores that there are so far, and the page on how it matches.
import { html } from "hono/html";
import {
  type FilledGradebook,
  type Gradebook,
  openGradebook,
} from "../../batch/gradebook/gradebook.ts";
import { stampOfFile } from "../../host/stamp-files.ts";
import type { CourseAssignment } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import type { Page } from "../web/layout.ts";
import { callouts } from "../web/parts.ts";
import { staffPath } from "../web/paths.ts";
import { servedClassOf, studentOf } from "./class-of.ts";
import { LastUsed } from "./last-used.ts";
import { otherVersionNotices } from "./marking-progress.ts";
import { backTo, problemList } from "./parts.ts";

interface Kept {
  stamp: string;
  sheet: Gradebook;
  students?: readonly StudentStatus[];
  filled?: FilledGradebook;
}

const kept = new LastUsed<CourseAssignment, Kept>(4);

export async function filledGradebook(
  services: Services,
  assignment: CourseAssignment,
): Promise<FilledGradebook> {
  const { name, gradebook, column, fitScores } = assignment;
  if (!gradebook)
    throw new Refusal(
      404,
      `${name} has no gradebook.`,
      "Name one with `gradebook:` in course.yaml.",
    );
  const { served, students } = await servedClassOf(services, assignment);
  try {
    const stamp = stampOfFile(gradebook);
    const known = kept.get(assignment);
    const isSame = known?.stamp === stamp;
    if (isSame && known.students === students && known.filled) return known.filled;
    const sheet = isSame
      ? known.sheet
      : openGradebook(gradebook, { column, assignment: name, fit: fitScores });
    const filled = fill(sheet, students, served.version.blankReport.maxScore);
    kept.set(assignment, { stamp, sheet, students, filled });
    return filled;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new Refusal(409, messageOf(error), error.hint && withCourseKeys(error.hint));
  }
}

export async function gradebookPage(
  services: Services,
  assignment: CourseAssignment,
): Promise<Page> {
  const filled = await filledGradebook(services, assignment);
  const notices = [...filled.notices, ...(await otherVersionNotices(services, assignment))];
  const list = (title: string, names: string[]): Markup | false =>
    names.length > 0 &&
    html`<details class="card"><summary>${title}: ${names.length}</summary><ul class="names">${names.map((each) => html`<li>${harmlessLine(each)}</li>`)}</ul></details>`;
  return {
    title: `${assignment.name}: gradebook`,
    back: backTo(assignment),
    body: html`<h1>Gradebook</h1>${problemList(services)}<section class="card">
<p>The scores go in the column <b>${harmlessLine(filled.column)}</b>.</p>${callouts(notices)}
<div class="actions"><a class="button primary" href="${staffPath(assignment.name)}/gradebook.csv">Download gradebook.csv</a></div></section>
${list("In the gradebook, with no submission", filled.onlyInSheet)}
${list("With a submission, and not in the gradebook", filled.onlyInClass)}`,
  };
}

function fill(
  sheet: Gradebook,
  students: readonly StudentStatus[],
  maxScore: number,
): FilledGradebook {
  const filled = sheet.fill(
    students
      .filter(({ outcome }) => outcome !== "not-submitted")
      .map((each) => ({
        student: studentOf(each),
        status: each.outcome,
        score: each.score,
        maxScore,
      })),
  );
  return { ...filled, notices: filled.notices.map(withCourseKeys) };
}

function withCourseKeys(text: string): string {
  return text
    .replace("--column", "`column:` in course.yaml")
    .replace(/--fit-scores( scale| cap)?/g, (_, how = "") => `\`fitScores:${how}\` in course.yaml`);
}
