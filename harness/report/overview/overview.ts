import { html } from "hono/html";
import type { Student } from "../../model/class.ts";
import { harmless, harmlessLine } from "../../model/harmless.ts";
import type { Report } from "../../model/report.ts";
import { pageShell } from "../html/page.ts";

/** The page about a whole class. It keeps a summary of each report, and never the report. */
export class Overview {
  readonly #assignmentName: string;
  readonly #rows: { student: Student; score: number | null; link: string }[] = [];

  constructor(assignmentName: string) {
    this.#assignmentName = assignmentName;
  }

  /** `report` is a staff report, and `link` the URL of its page. */
  add(student: Student, { score }: Report, link: string): void {
    this.#rows.push({ student, score, link });
  }

  render({ notices = [] }: { notices?: string[] } = {}): string {
    const rows = this.#rows
      .toSorted((a, b) => (a.student.id < b.student.id ? -1 : 1))
      .map(
        ({ student, score, link }) =>
          html`<tr><td><a href="${link}">${harmlessLine(student.name)}</a></td><td>${score ?? "not graded"}</td></tr>`,
      );
    return pageShell("")(
      `${this.#assignmentName}: class overview`,
      html`<h1>${harmlessLine(this.#assignmentName)}</h1>${notices.map((notice) => html`<p>${harmless(notice)}</p>`)}<table class="list">${rows}</table>`,
    );
  }
}
