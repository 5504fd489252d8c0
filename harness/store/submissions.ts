import { type FileEntry, fileEntry } from "../model/files.ts";
import { sha256 } from "../support/digest.ts";
import { GraderError } from "../support/errors.ts";
import type { Database } from "./database.ts";

export interface StoredSubmission {
  id: number;
  assignment: string;
  person: string;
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

const columns = "id, assignment, person, time, digest";

/** Every version of everyone's work. Nothing here is ever changed or removed. */
export class Submissions {
  constructor(private readonly database: Database) {}

  /** It survives a crash at once, and a power cut after `flush`. */
  add(assignment: string, person: string, now: number, upload: Upload): StoredSubmission {
    const files = [...upload]
      .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
      .map(([path, { bytes, executable }]) => ({
        bytes,
        file: { path, size: bytes.length, executable, digest: sha256(bytes) },
      }));
    // What `sha256sum FILES | sha256sum` prints, so that a student can check a receipt.
    const digest = sha256(files.map(({ file }) => `${file.digest}  ${file.path}\n`).join(""));
    const size = files.reduce((total, { file }) => total + file.size, 0);
    return this.database.atomically(() => {
      // The time names the submission, so no two may share one.
      const taken = new Set(this.of(assignment, person).map((each) => each.time));
      let time = now;
      while (taken.has(time)) time++;
      for (const { bytes, file } of files) {
        this.database.run(
          "INSERT OR IGNORE INTO contents (digest, bytes) VALUES (?, ?)",
          file.digest,
          bytes,
        );
      }
      const id = this.database.run(
        "INSERT INTO submissions (assignment, person, time, digest, size, files) VALUES (?, ?, ?, ?, ?, ?)",
        ...[assignment, person, time, digest, size, JSON.stringify(files.map(({ file }) => file))],
      );
      return { id, assignment, person, time, digest };
    });
  }

  flush(): Promise<void> {
    return this.database.flush();
  }

  /** In the order in which they came. Their times may differ from it: a clock can be wrong. */
  of(assignment: string, person: string): StoredSubmission[] {
    return this.database.all(
      `SELECT ${columns} FROM submissions WHERE assignment = ? AND person = ? ORDER BY id`,
      assignment,
      person,
    );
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

  bytesUsedBy(person: string): number {
    const sql = "SELECT total(size) FROM submissions WHERE person = ?";
    return this.database.column<number>(sql, person)[0] ?? 0;
  }
}
