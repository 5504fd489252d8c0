import { getOrMake, groupsOf } from "../support/collections.ts";
import type { Changes } from "./changes.ts";
import type { Database } from "./database.ts";

/** What staff give one student on the pages: an extension, or an override. */
export interface Exception {
  assignment: string;
  person: string;
  content:
    | { kind: "extension"; due: number }
    | { kind: "set" | "add"; amount: number; group?: string };
  reason: string;
  /** Who gave it, and when. */
  staff: string;
  time: number;
}

export interface StoredException extends Exception {
  id: number;
  removedBy: string | null;
  removedAt: number | null;
}

const columns =
  "id, assignment, person, content, reason, staff, time, removed_by AS removedBy, removed_at AS removedAt";

/** One that is removed stays on record. Only the server writes them, so it may keep them in memory. */
export class Exceptions {
  private readonly kept = new Map<string, Map<string, StoredException[]>>();

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  add(exceptions: readonly Exception[]): void {
    this.database.durably(() => {
      for (const { assignment, person, content, reason, staff, time } of exceptions) {
        this.database.run(
          "INSERT INTO exceptions (assignment, person, content, reason, staff, time) VALUES (?, ?, ?, ?, ?, ?)",
          ...[assignment, person, JSON.stringify(content), reason, staff, time],
        );
      }
    });
    for (const exception of exceptions) this.changed(exception);
  }

  remove(exception: StoredException, staff: string, time: number): void {
    const sql =
      "UPDATE exceptions SET removed_by = ?, removed_at = ? WHERE id = ? AND removed_at IS NULL";
    this.database.durably(() => this.database.run(sql, staff, time, exception.id));
    this.changed(exception);
  }

  /** By person, the oldest first, with those that were removed. */
  of(assignment: string): ReadonlyMap<string, readonly StoredException[]> {
    return getOrMake(this.kept, assignment, () => {
      const sql = `SELECT ${columns} FROM exceptions WHERE assignment = ? ORDER BY id`;
      const all = this.database
        .all<Omit<StoredException, "content"> & { content: string }>(sql, assignment)
        .map((row): StoredException => ({ ...row, content: JSON.parse(row.content) }));
      return new Map(groupsOf(all, ({ person }) => person).map((own) => [own[0].person, own]));
    });
  }

  inForce(assignment: string, person: string): StoredException[] {
    return (this.of(assignment).get(person) ?? []).filter(({ removedAt }) => removedAt === null);
  }

  private changed({ assignment, person }: Exception): void {
    this.kept.delete(assignment);
    this.changes.announce({ assignment, person });
  }
}
