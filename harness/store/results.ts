import type { Report } from "../model/report.ts";
import type { Database } from "./database.ts";

/**
 * Staff reports, before any adjustment. Each belongs to one submission, so a slow result can never
 * take the place of a later submission's.
 */
export class Results {
  constructor(private readonly database: Database) {}

  save(submission: number, version: string, report: Report): void {
    this.database.run(
      "INSERT OR REPLACE INTO results (submission, version, status, report) VALUES (?, ?, ?, ?)",
      ...[submission, version, report.status, JSON.stringify(report)],
    );
  }

  statusOf(submission: number, version: string): Report["status"] | undefined {
    const sql = "SELECT status FROM results WHERE submission = ? AND version = ?";
    return this.database.one<Pick<Report, "status">>(sql, submission, version)?.status;
  }

  reportOf(submission: number, version: string): Report | undefined {
    const sql = "SELECT report FROM results WHERE submission = ? AND version = ?";
    const row = this.database.one<{ report: string }>(sql, submission, version);
    return row && JSON.parse(row.report);
  }

  /** Where the verdicts of single cases are kept, so that a changed assignment runs only what is new. */
  verdictsOf(assignment: string): {
    get(key: string): string | undefined;
    set(key: string, text: string): void;
  } {
    return {
      get: (key) =>
        this.database.one<{ kept: string }>(
          "SELECT kept FROM verdicts WHERE assignment = ? AND key = ?",
          assignment,
          key,
        )?.kept,
      set: (key, text) =>
        this.database.run(
          "INSERT OR REPLACE INTO verdicts (assignment, key, kept) VALUES (?, ?, ?)",
          assignment,
          key,
          text,
        ),
    };
  }

  forget(assignment: string): void {
    this.database.durably(() => {
      this.database.run("DELETE FROM verdicts WHERE assignment = ?", assignment);
      this.database.run(
        "DELETE FROM results WHERE submission IN (SELECT id FROM submissions WHERE assignment = ?)",
        assignment,
      );
    });
  }
}
