import type { Report, Totals } from "../model/report.ts";
import { readChecked, withChecksum } from "../support/checksum.ts";
import { getOrMake } from "../support/collections.ts";
import type { Changes } from "./changes.ts";
import type { Database } from "./database.ts";
import { ifRoom } from "./disk-space.ts";
import type { StoredSubmission } from "./submissions.ts";

/** Texts by key. What it loses is found out again. */
export interface ResultStore {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
}

/** A result without its cases. Results with the same scores may share one, so never change it. */
export interface ResultTotals extends Totals {
  isUnreadable: boolean;
}

interface KeptTotals {
  version: string;
  /** `null`: it has no result under this version. */
  bySubmission: Map<number, ResultTotals | null>;
}

/**
 * Staff reports, before any adjustment. Each belongs to one submission, so a slow result can never
 * take the place of a later submission's. Texts are read as bytes, because libsql ends the process
 * on one that is not UTF-8.
 */
export class Results {
  // By assignment. A page about the whole course cannot read 120,000 reports.
  private readonly totals = new Map<string, KeptTotals>();

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  save(submission: StoredSubmission, version: string, report: Report): void {
    const { id } = submission;
    const totals = totalsIn(report);
    this.database.atomically(() => {
      this.database.run(
        "INSERT OR REPLACE INTO results (submission, version, status, report) VALUES (?, ?, ?, ?)",
        ...[id, version, report.status, withChecksum(`${id} ${version}`, report)],
      );
      this.saveTotals(id, version, totals);
    });
    this.keptTotals(submission.assignment, version).set(id, totals);
    this.changes.announce(submission);
  }

  totalsOf(submission: StoredSubmission, version: string): ResultTotals | undefined {
    const kept = this.keptTotals(submission.assignment, version);
    return getOrMake(kept, submission.id, () => this.findTotals(submission, version)) ?? undefined;
  }

  /** A damaged one is removed, so that its submission is pending again. */
  reportOf(submission: StoredSubmission, version: string): Report | undefined {
    const { id, assignment } = submission;
    const sql = "SELECT CAST(report AS BLOB) FROM results WHERE submission = ? AND version = ?";
    const text = this.database.bytes(sql, id, version)?.toString();
    // The first release stored no checksum.
    const report =
      text === undefined ? undefined : readChecked<Report>(`${id} ${version}`, text, "optional");
    if (report) return report;
    if (text !== undefined)
      ifRoom(() => this.database.run("DELETE FROM results WHERE submission = ?", id));
    const kept = this.totals.get(assignment);
    if (kept?.version === version && kept.bySubmission.get(id)) {
      kept.bySubmission.delete(id);
      this.changes.announce(submission);
    }
    return undefined;
  }

  /** Where the verdicts of single cases are kept, so that a changed assignment runs only what is new. */
  verdictsOf(assignment: string): ResultStore {
    const select = "SELECT CAST(kept AS BLOB) FROM verdicts WHERE assignment = ? AND key = ?";
    const insert = "INSERT OR REPLACE INTO verdicts (assignment, key, kept) VALUES (?, ?, ?)";
    return {
      get: (key) => this.database.bytes(select, assignment, key)?.toString(),
      set: (key, text) => ifRoom(() => this.database.run(insert, assignment, key, text)),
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
    this.totals.delete(assignment);
    this.changes.announce({ assignment });
  }

  private keptTotals(assignment: string, version: string): KeptTotals["bySubmission"] {
    const kept = this.totals.get(assignment);
    if (kept?.version === version) return kept.bySubmission;
    const bySubmission: KeptTotals["bySubmission"] = new Map();
    const rows = this.database.all<{ text: ArrayBuffer; ids: string }>(
      `SELECT CAST(totals AS BLOB) AS text, json_group_array(submission) AS ids FROM totals
       WHERE version = ? AND submission IN (SELECT id FROM submissions WHERE assignment = ?) GROUP BY totals`,
      ...[version, assignment],
    );
    for (const { text, ids } of rows) {
      const totals = readChecked<ResultTotals>(version, Buffer.from(text).toString());
      if (totals) for (const id of JSON.parse(ids) as number[]) bySubmission.set(id, totals);
    }
    this.totals.set(assignment, { version, bySubmission });
    return bySubmission;
  }

  // For a result from format 1, or one whose totals are damaged.
  private findTotals(submission: StoredSubmission, version: string): ResultTotals | null {
    const report = this.reportOf(submission, version);
    if (!report) return null;
    const totals = totalsIn(report);
    ifRoom(() => this.saveTotals(submission.id, version, totals));
    return totals;
  }

  private saveTotals(id: number, version: string, totals: ResultTotals): void {
    const sql = "INSERT OR REPLACE INTO totals (submission, version, totals) VALUES (?, ?, ?)";
    this.database.run(sql, id, version, withChecksum(version, totals));
  }
}

function totalsIn({ status, score, maxScore, unmarked, groups, unreadable }: Report): ResultTotals {
  return {
    status,
    score,
    maxScore,
    unmarked,
    groups: groups.map((group) => ({ ...group, tips: [] })),
    isUnreadable: unreadable !== undefined,
  };
}
