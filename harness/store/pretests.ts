import type { Report } from "../model/report.ts";
import type { Database } from "./database.ts";
import { idsOf, ofSubmissions, type StoredSubmission } from "./submissions.ts";

export interface StoredPretest {
  id: number;
  submission: number;
  report: Report | null;
}

export interface PretestSummary extends Omit<StoredPretest, "report"> {
  isRunning: boolean;
}

export class Pretests {
  constructor(private readonly database: Database) {}

  /** `all` are the submissions that share the limit. */
  add({ id }: StoredSubmission, all: readonly StoredSubmission[], time: number): number {
    // An earlier run with a later time had a wrong clock, and must not count again on that day.
    const sql = `UPDATE pretests SET time = ? WHERE ${ofSubmissions} AND time > ?`;
    this.database.run(sql, time, idsOf(all), time);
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

  latest(submissions: readonly StoredSubmission[]): PretestSummary | undefined {
    const sql = `SELECT id, submission, report IS NULL AS isRunning FROM pretests WHERE ${ofSubmissions} ORDER BY id DESC LIMIT 1`;
    const row = this.database.one<PretestSummary>(sql, idsOf(submissions));
    return row && { ...row, isRunning: Boolean(row.isRunning) };
  }

  /** When the runs that count were asked for, the oldest first. Those under way count too. */
  timesAfter(time: number, submissions: readonly StoredSubmission[]): number[] {
    const sql = `SELECT time FROM pretests WHERE ${ofSubmissions} AND counts AND time > ? ORDER BY time`;
    return this.database.column(sql, idsOf(submissions), time);
  }

  unfinished(): Omit<StoredPretest, "report">[] {
    return this.database.all(
      "SELECT id, submission FROM pretests WHERE report IS NULL ORDER BY id",
    );
  }
}
