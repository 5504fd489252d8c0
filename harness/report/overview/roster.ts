import { html } from "hono/html";
import { byCodeUnits } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import type { Markup } from "../html/page.ts";
import type { StudentSummary } from "./student-summary.ts";

/** The class in the order of its ids, which is how the page's script counts the students too. */
export class Roster {
  readonly students: StudentSummary[];
  readonly #rows: Map<StudentSummary, number>;

  constructor(students: readonly StudentSummary[]) {
    this.students = students.toSorted((a, b) => byCodeUnits(a.student.id, b.student.id));
    this.#rows = new Map(this.students.map((each, row) => [each, row]));
  }

  /** A set of students as a bit for each, in base64: under 1 KB in a class of 5,000. */
  encode(students: readonly StudentSummary[]): string {
    const bits = Buffer.alloc(Math.ceil(this.students.length / 8));
    for (const student of students) {
      const row = this.#rows.get(student) ?? 0;
      bits[row >> 3] = (bits[row >> 3] ?? 0) | (1 << (row & 7));
    }
    return bits.toString("base64");
  }

  /** A button that narrows the table to these students, who are those that `label` describes. */
  filterButton(
    students: readonly StudentSummary[],
    label: string,
    content: Markup | string,
  ): Markup {
    const name = harmlessLine(label);
    return html`<button type="button" title="Show: ${name}" data-label="${name}" data-students="${this.encode(students)}"${students.length === 0 && " disabled"}>${content}</button>`;
  }
}
