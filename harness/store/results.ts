import type { Report } from "../model/report.ts";
import { readChecked, withChecksum } from "../support/checksum.ts";
import type { Database } from "./database.ts";

/** Texts by key. What it loses is found out again. */
export interface ResultStore {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
}

/**
 * Staff reports, before any adjustment. Each belongs to one submission, so a slow result can never
 * take the place of a later submission's. Texts are read as bytes, because libsql ends the process
 * on one that is not UTF-8.
 */
export class Results {
  constructor(private readonly database: Database) {}

  save(submission: number, version: string, report: Report): void {
    this.database.run(
      "INSERT OR REPLACE INTO results (submission, version, status, report) VALUES (?, ?, ?, ?)",
      ...[submission, version, report.status, withChecksum(`${submission} ${version}`, report)],
    );
  }

  statusOf(submission: number, version: string): Report["status"] | undefined {
    const sql = "SELECT status FROM results WHERE submission = ? AND version = ?";
    return this.database.column<Report["status"]>(sql, submission, version)[0];
  }

  /** A damaged one is removed, so that its submission is pending again. */
  reportOf(submission: number, version: string): Report | undefined {
    const sql = "SELECT CAST(report AS BLOB) FROM results WHERE submission = ? AND version = ?";
    const text = this.database.bytes(sql, submission, version)?.toString();
    if (text === undefined) return undefined;
    // The first release stored no checksum.
    const report = readChecked<Report>(`${submission} ${version}`, text, "optional");
    if (!report) this.database.run("DELETE FROM results WHERE submission = ?", submission);
    return report;
  }

  /** Where the verdicts of single cases are kept, so that a changed assignment runs only what is new. */
  verdictsOf(assignment: string): ResultStore {
    const select = "SELECT CAST(kept AS BLOB) FROM verdicts WHERE assignment = ? AND key = ?";
    const insert = "INSERT OR REPLACE INTO verdicts (assignment, key, kept) VALUES (?, ?, ?)";
    return {
      get: (key) => this.database.bytes(select, assignment, key)?.toString(),
      set: (key, text) => this.database.run(insert, assignment, key, text),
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
