import type { Report } from "../model/report.ts";
import type { Database } from "./database.ts";
import type { StoredSubmission } from "./submissions.ts";

export interface StoredPretest {
  id: number;
  submission: number;
  report: Report | null;
}

const ofPerson =
  "FROM pretests p JOIN submissions s ON s.id = p.submission WHERE s.assignment = ? AND s.person = ?";

export class Pretests {
  constructor(private readonly database: Database) {}

  add({ id, assignment, person }: StoredSubmission, time: number): number {
    // An earlier run with a later time had a wrong clock, and must not count again on that day.
    this.database.run(
      `UPDATE pretests SET time = ? WHERE id IN (SELECT p.id ${ofPerson} AND p.time > ?)`,
      ...[time, assignment, person, time],
    );
    return this.database.run("INSERT INTO pretests (submission, time) VALUES (?, ?)", id, time);
  }

  /** A run on which the grader failed is given back. */
  finish(id: number, report: Report): void {
    const counts = report.status === "error" ? 0 : 1;
    this.database.run(
      "UPDATE pretests SET report = ?, counts = ? WHERE id = ?",
      JSON.stringify(report),
      counts,
      id,
    );
  }

  get(id: number): StoredPretest | undefined {
    const row = this.database.one<{ submission: number; report: string | null }>(
      "SELECT submission, report FROM pretests WHERE id = ?",
      id,
    );
    return row && { id, submission: row.submission, report: JSON.parse(row.report ?? "null") };
  }

  latestId(assignment: string, person: string): number | undefined {
    const sql = `SELECT p.id ${ofPerson} ORDER BY p.id DESC LIMIT 1`;
    return this.database.column<number>(sql, assignment, person)[0];
  }

  /** When the runs that count were asked for, the oldest first. Those under way count too. */
  timesAfter(time: number, assignment: string, person: string): number[] {
    const sql = `SELECT p.time ${ofPerson} AND p.counts AND p.time > ? ORDER BY p.time`;
    return this.database.column(sql, assignment, person, time);
  }

  unfinished(): Omit<StoredPretest, "report">[] {
    return this.database.all(
      "SELECT id, submission FROM pretests WHERE report IS NULL ORDER BY id",
    );
  }
}
