import { html } from "hono/html";
import type { CourseAssignment } from "../../model/course.ts";
import type { Markup } from "../../report/html/page.ts";
import { sumOf } from "../../support/collections.ts";
import { count, firstFew, listOf } from "../../support/text.ts";
import type { Services } from "../services.ts";
import { lmsPath } from "../web/paths.ts";
import type { CellState } from "./grades/cells.ts";
import { lmsCoursesStatus } from "./grades/lms-status.ts";

const namesShown = 5;

/** A line for the staff's other pages, if grades do not reach the LMS as they should. */
export async function lmsNotice(
  services: Services,
  only?: CourseAssignment,
): Promise<Markup | false> {
  const courses = await lmsCoursesStatus(services, only);
  const troubled = courses.flatMap(({ columns }) => columns.filter((each) => each.needsAttention));
  const total = (state: CellState): number => sumOf(troubled, ({ counts }) => counts[state]);
  const [refused, waiting, outdated] = [total("refused"), total("waiting"), total("outdated")];
  const missing = [...new Set(courses.flatMap(({ withoutColumn }) => withoutColumn))];
  const names = firstFew(missing, namesShown, (rest) => `${rest} more`);
  const sentences = [
    refused > 0 && `The LMS has refused ${count(refused, "grade")}.`,
    waiting > 0 && `${count(waiting, "grade is", "grades are")} still waiting to go to the LMS.`,
    outdated > 0 &&
      `The LMS has ${count(outdated, "grade that is", "grades that are")} no longer final or released here.`,
    missing.length > 0 && `The LMS has no column for ${listOf(names)}.`,
  ].filter(Boolean);
  return (
    sentences.length > 0 &&
    html`<div class="callout optional"><p>${sentences.join(" ")} <a href="${lmsPath}">See what to do</a></p></div>`
  );
}
