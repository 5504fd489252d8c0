import { getOrMake } from "../support/collections.ts";
import type { Changes } from "./changes.ts";
import type { Database } from "./database.ts";
import type {
  Author,
  Comment,
  GroupMarking,
  HistoryEntry,
  MarkEvent,
  Marking,
} from "./marks-types.ts";
import { idsOf, ofSubmissions, type StoredSubmission } from "./submissions.ts";

type Row<T> = T & { content: string };

/**
 * Markings, comments and their history, each on the submission that was marked. Only the server
 * writes them, so it may keep the markings in memory. A write resolves once it is on the disk.
 */
export class Marks {
  private readonly kept = new Map<string, Map<number, Marking>>();

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** By submission. */
  of(assignment: string): ReadonlyMap<number, Marking> {
    return this.keptOf(assignment);
  }

  commentsOn(submissions: readonly StoredSubmission[]): Comment[] {
    const sql = `SELECT id, submission, staff, content FROM comments WHERE ${ofSubmissions} ORDER BY id`;
    return this.database
      .all<Row<Pick<Comment, "id" | "submission" | "staff">>>(sql, idsOf(submissions))
      .map(({ content, ...row }) => ({ ...row, ...JSON.parse(content) }));
  }

  /** The texts of an assignment's comments, the newest first. */
  recentComments(assignment: string, most: number): string[] {
    const sql = `SELECT json_group_array(json(content)) FROM
      (SELECT content FROM comments WHERE assignment = ? ORDER BY id DESC LIMIT ?)`;
    const [all = "[]"] = this.database.column<string>(sql, assignment, most);
    return JSON.parse(all).map(({ text }: Comment) => text);
  }

  /** The oldest first. */
  historyOf(submissions: readonly StoredSubmission[]): HistoryEntry[] {
    const sql = `SELECT id, staff, time, content FROM marking_history WHERE ${ofSubmissions} ORDER BY id`;
    return this.database
      .all<Row<Omit<HistoryEntry, "event">>>(sql, idsOf(submissions))
      .map(({ content, ...row }) => ({ ...row, event: JSON.parse(content) }));
  }

  /** Records the events and carries out those about comments. `groups` is what the others led to. */
  save(
    submission: StoredSubmission,
    author: Author,
    events: readonly MarkEvent[],
    groups?: readonly GroupMarking[],
  ): Promise<void> {
    const { id, assignment } = submission;
    const marking = this.database.atomically(() => {
      let sequence = 0;
      for (const event of events) {
        sequence = this.record(id, author, event);
        this.changeComment(submission, author, event);
      }
      return groups && this.write(assignment, { submission: id, sequence, groups });
    });
    if (marking) {
      this.keptOf(assignment).set(id, marking);
      this.changes.announce(submission);
    }
    return this.database.flush();
  }

  /** Makes one change to many markings, all or none. */
  saveAll(
    assignment: string,
    author: Author,
    event: MarkEvent,
    markings: readonly Marking[],
  ): Promise<void> {
    this.database.atomically(() => {
      for (const marking of markings) {
        this.record(marking.submission, author, event);
        this.write(assignment, marking);
      }
    });
    this.kept.delete(assignment);
    this.changes.announce({ assignment });
    return this.database.flush();
  }

  private keptOf(assignment: string): Map<number, Marking> {
    return getOrMake(this.kept, assignment, () => {
      const sql = "SELECT submission, sequence, content FROM markings WHERE assignment = ?";
      const rows = this.database.all<Row<Omit<Marking, "groups">>>(sql, assignment);
      return new Map(
        rows.map(({ submission, sequence, content }) => [
          submission,
          { submission, sequence, groups: JSON.parse(content) },
        ]),
      );
    });
  }

  private write(assignment: string, marking: Marking): Marking {
    this.database.run(
      "INSERT OR REPLACE INTO markings (submission, assignment, sequence, content) VALUES (?, ?, ?, ?)",
      ...[marking.submission, assignment, marking.sequence, JSON.stringify(marking.groups)],
    );
    return marking;
  }

  private record(submission: number, { staff, time }: Author, event: MarkEvent): number {
    return this.database.run(
      "INSERT INTO marking_history (submission, staff, time, content) VALUES (?, ?, ?, ?)",
      ...[submission, staff, time, JSON.stringify(event)],
    );
  }

  private changeComment(on: StoredSubmission, { staff }: Author, event: MarkEvent): void {
    if (event.kind === "deleted") this.database.run("DELETE FROM comments WHERE id = ?", event.id);
    if (event.kind !== "commented" && event.kind !== "edited") return;
    const content = JSON.stringify({ place: event.place, text: event.text });
    if (event.kind === "edited")
      this.database.run(
        "UPDATE comments SET staff = ?, content = ? WHERE id = ?",
        ...[staff, content, event.id],
      );
    else
      this.database.run(
        "INSERT INTO comments (submission, assignment, staff, content) VALUES (?, ?, ?, ?)",
        ...[on.id, on.assignment, staff, content],
      );
  }
}
