import type { Student } from "../../model/class.ts";
import type { Row } from "../../sheet/read-sheet.ts";
import { folded, wordsOf } from "./headings.ts";
import type { Table } from "./table.ts";

/** Checks a row that has a student's id against the student's name. */
export class NameCheck {
  private readonly isBlind: boolean;

  constructor(
    private readonly table: Table,
    private readonly nameColumns: readonly number[],
    students: readonly Student[],
    /** The LMS that the class was downloaded from. A course's roster has none. */
    private readonly layout: string | undefined,
  ) {
    this.isBlind = students.length > 1 && new Set(students.map(({ name }) => name)).size === 1;
  }

  nameIn({ cells }: Row): string {
    return this.nameColumns
      .map((column) => cells[column])
      .join(" ")
      .trim();
  }

  /** Whether the id in this column may count. */
  accepts(student: Student, row: Row, column: number): boolean {
    const { origin, rows } = this.table;
    if (!this.hasName(student)) return true;
    // Moodle numbers groups, and each assignment's participants, from 1: a match proves little.
    if (origin.kind === "Moodle" && column === origin.id) {
      const participant = folded(row.cells[column] ?? "").replace(/\d+$/, "");
      const isUnnamed = participant !== "" && folded(student.name).endsWith(participant);
      return isUnnamed || isSameName(student.name, this.nameIn(row));
    }
    if (this.layout === "Moodle") return isSameName(student.name, this.nameIn(row));
    if (!this.differs(student, row)) return true;
    // Canvas names a group's work after the group, with one member's id. People also change names.
    const isOwnNumbering =
      this.layout === undefined ||
      (this.layout === "Canvas" && origin.kind === "Canvas") ||
      /\p{L}/u.test(row.cells[column] ?? "");
    return isOwnNumbering && !rows.some((other) => isSameName(student.name, this.nameIn(other)));
  }

  /** Whether both have a name, and the two share no word. */
  differs(student: Student, row: Row): boolean {
    const words = wordsOf(this.nameIn(row));
    if (!this.hasName(student) || words.length === 0) return false;
    const name = folded(student.name);
    return (
      !isSameName(student.name, this.nameIn(row)) &&
      !words.some((word) =>
        word.length > 2 ? name.includes(word) : wordsOf(student.name).includes(word),
      )
    );
  }

  private hasName({ id, name, aliases }: Student): boolean {
    return !this.isBlind && ![id, ...aliases, "", "anon", "Participant"].includes(name);
  }
}

/** "Doe, Jane" is "doejane", "Jane M. Doe", and an older Moodle's "Team Red-Jane Doe". */
function isSameName(inClass: string, inSheet: string): boolean {
  const [ours, theirs] = [wordsOf(inClass), wordsOf(inSheet)];
  if (theirs.length === 0) return false;
  const joined = ours.join("");
  const isWithin = ours.length > 1 && ours.every((word) => theirs.includes(word));
  const isRunTogether =
    joined.length === theirs.join("").length && theirs.every((word) => joined.includes(word));
  return (
    isWithin ||
    isRunTogether ||
    theirs.every((word) => ours.includes(word)) ||
    (theirs.length > 1 && joined.endsWith(theirs.join("")))
  );
}
