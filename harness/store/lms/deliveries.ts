import { getOrMake } from "../../support/collections.ts";
import type { Database } from "../database.ts";

export interface Grade {
  score: number;
  maximum: number;
}

export type Cause =
  | "unreachable"
  | "rate-limit"
  | "timestamp"
  | "lms-failed"
  | "access"
  | "unpublished"
  | "not-student"
  | "not-found"
  | "ended"
  | "other";

export interface Failure {
  cause: Cause;
  /** A sentence that quotes the LMS. */
  message: string;
}

/** The last try to put a grade into one cell of an LMS's gradebook. */
export interface Delivery {
  grade: Grade;
  /** The column's round at the time. */
  round: number;
  /** With neither this nor a failure, the answer was never seen. */
  isTaken: boolean;
  failure?: Failure;
  /** How often this grade has been tried, and when first and last. */
  tries: number;
  since: number;
  triedAt: number;
  /** The latest that any score for this cell has carried, or 0. */
  timestamp: number;
  /** The last grade that the LMS took, or may have taken. */
  inLms?: Grade & { isCertain: boolean };
}

/**
 * A grade waits for as long as its cell has no delivery that says it was taken. So there is no list of
 * waiting scores that could be lost, or go out of date. Only the server writes these.
 */
export class Deliveries {
  private readonly kept = new Map<number, Map<string, Delivery>>();
  private readonly revisions = new Map<number, number>();

  constructor(private readonly database: Database) {}

  /** By the LMS's id of the account. */
  of(column: number): ReadonlyMap<string, Delivery> {
    return this.bySub(column);
  }

  /** It differs whenever one of the column's deliveries has changed. */
  revisionOf(column: number): number {
    return this.revisions.get(column) ?? 0;
  }

  /** By the LMS's id of the account. */
  save(column: number, deliveries: readonly [string, Delivery][]): void {
    const sql = "INSERT OR REPLACE INTO lms_deliveries (column_id, sub, content) VALUES (?, ?, ?)";
    this.database.atomically(() => {
      for (const [sub, each] of deliveries)
        this.database.run(sql, column, sub, JSON.stringify(each));
    });
    for (const [sub, each] of deliveries) this.bySub(column).set(sub, each);
    this.revisions.set(column, this.revisionOf(column) + 1);
  }

  private bySub(column: number): Map<string, Delivery> {
    return getOrMake(this.kept, column, () => {
      const sql = "SELECT sub, content FROM lms_deliveries WHERE column_id = ?";
      const rows = this.database.all<{ sub: string; content: string }>(sql, column);
      return new Map(rows.map(({ sub, content }) => [sub, JSON.parse(content)]));
    });
  }
}
