import { type FileEntry, fileEntry } from "../model/files.ts";
import { getOrMake } from "../support/collections.ts";
import { sha256 } from "../support/digest.ts";
import { GraderError } from "../support/errors.ts";
import type { Changes } from "./changes.ts";
import type { Database } from "./database.ts";

export interface StoredSubmission {
  id: number;
  assignment: string;
  person: string;
  /** The key of the team for which it was handed in. */
  team: string | null;
  time: number;
  digest: string;
}

export interface StoredFile {
  path: string;
  size: number;
  executable: boolean;
  digest: string;
}

export type Upload = ReadonlyMap<string, FileEntry>;

const columns = "id, assignment, person, team, time, digest";

/** A condition for another table's rows. Its parameter comes from `idsOf`. */
export const ofSubmissions = "submission IN (SELECT value FROM json_each(?))";

export function idsOf(submissions: readonly StoredSubmission[]): string {
  return JSON.stringify(submissions.map(({ id }) => id));
}

interface Index {
  byPerson: Map<string, StoredSubmission[]>;
  byTeam: Map<string, StoredSubmission[]>;
}

/**
 * Every version of everyone's work. Nothing here is ever changed or removed. Only the server adds
 * to it, so it may keep each assignment's list in memory.
 */
export class Submissions {
  private readonly indexes = new Map<string, Index>();

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** It survives a crash at once, and a power cut after `flush`. */
  add(
    assignment: string,
    person: string,
    now: number,
    upload: Upload,
    team: string | null = null,
  ): StoredSubmission {
    const files = [...upload]
      .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
      .map(([path, { bytes, executable }]) => ({
        bytes,
        file: { path, size: bytes.length, executable, digest: sha256(bytes) },
      }));
    // What `sha256sum FILES | sha256sum` prints, so that a student can check a receipt.
    const digest = sha256(files.map(({ file }) => `${file.digest}  ${file.path}\n`).join(""));
    const size = files.reduce((total, { file }) => total + file.size, 0);
    // The time names the submission, so no two may share one.
    const earlier = [...this.of(assignment, person), ...this.ofTeam(assignment, team)];
    const taken = new Set(earlier.map((each) => each.time));
    let time = now;
    while (taken.has(time)) time++;
    const id = this.database.atomically(() => {
      for (const { bytes, file } of files) {
        this.database.run(
          "INSERT OR IGNORE INTO contents (digest, bytes) VALUES (?, ?)",
          file.digest,
          bytes,
        );
      }
      const listing = JSON.stringify(files.map(({ file }) => file));
      return this.database.run(
        "INSERT INTO submissions (assignment, person, team, time, digest, size, files) VALUES (?, ?, ?, ?, ?, ?, ?)",
        ...[assignment, person, team, time, digest, size, listing],
      );
    });
    const stored = { id, assignment, person, team, time, digest };
    enter(this.indexOf(assignment), stored);
    this.changes.announce(stored);
    return stored;
  }

  flush(): Promise<void> {
    return this.database.flush();
  }

  /** What this person handed in, in the order of arrival. The times may differ from it: a clock can be wrong. */
  of(assignment: string, person: string): readonly StoredSubmission[] {
    return this.indexOf(assignment).byPerson.get(person) ?? [];
  }

  ofTeam(assignment: string, team: string | null): readonly StoredSubmission[] {
    return (team !== null && this.indexOf(assignment).byTeam.get(team)) || [];
  }

  get(id: number): StoredSubmission | undefined {
    return this.database.one(`SELECT ${columns} FROM submissions WHERE id = ?`, id);
  }

  listing({ id }: StoredSubmission): StoredFile[] {
    const [files] = this.database.column<string>("SELECT files FROM submissions WHERE id = ?", id);
    return JSON.parse(files ?? "[]");
  }

  content(submission: StoredSubmission): Upload {
    return new Map(
      this.listing(submission).map((file) => [
        file.path,
        fileEntry(this.bytesOf(file), file.executable),
      ]),
    );
  }

  bytesOf({ path, digest }: StoredFile): Buffer {
    const bytes = this.database.bytes("SELECT bytes FROM contents WHERE digest = ?", digest);
    if (!bytes) throw new GraderError(`The database has lost the content of ${path}.`);
    return bytes;
  }

  hasAny(person: string): boolean {
    return this.database.one("SELECT 1 FROM submissions WHERE person = ?", person) !== undefined;
  }

  bytesUsedBy(person: string): number {
    const sql = "SELECT total(size) FROM submissions WHERE person = ?";
    return this.database.column<number>(sql, person)[0] ?? 0;
  }

  private indexOf(assignment: string): Index {
    return getOrMake(this.indexes, assignment, () => {
      const index: Index = { byPerson: new Map(), byTeam: new Map() };
      const sql = `SELECT ${columns} FROM submissions WHERE assignment = ? ORDER BY id`;
      for (const row of this.database.all<StoredSubmission>(sql, assignment)) enter(index, row);
      return index;
    });
  }
}

function enter({ byPerson, byTeam }: Index, submission: StoredSubmission): void {
  getOrMake(byPerson, submission.person, () => []).push(submission);
  if (submission.team !== null) getOrMake(byTeam, submission.team, () => []).push(submission);
}
