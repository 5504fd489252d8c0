import { randomBytes } from "node:crypto";
import { sha256 } from "../support/digest.ts";
import type { Database } from "./database.ts";

export interface Session {
  /** Of the id that the browser holds. */
  hash: string;
  person: string;
  started: number;
  seen: number;
  /** The student whose pages this member of staff is looking at. */
  viewing: string | null;
  /** The staff page on which they began to. */
  returnTo: string | null;
}

// This bounds the table without asking the clock, which can be wrong.
const mostPerPerson = 50;

/** Who is signed in to the pages. As with tokens, only a hash of each id is kept. */
export class Sessions {
  constructor(private readonly database: Database) {}

  /** Gives the id. */
  start(person: string, now: number): string {
    const id = randomBytes(32).toString("base64url");
    this.database.atomically(() => {
      this.database.run(
        "DELETE FROM sessions WHERE hash IN (SELECT hash FROM sessions WHERE person = ? ORDER BY seen DESC LIMIT -1 OFFSET ?)",
        ...[person, mostPerPerson - 1],
      );
      this.database.run(
        "INSERT INTO sessions (hash, person, started, seen) VALUES (?, ?, ?, ?)",
        ...[sha256(id), person, now, now],
      );
    });
    return id;
  }

  find(id: string): Session | undefined {
    const sql =
      "SELECT hash, person, started, seen, viewing, return_to AS returnTo FROM sessions WHERE hash = ?";
    return this.database.one(sql, sha256(id));
  }

  /** One that has ended meanwhile stays ended. */
  update({ hash, started, seen, viewing, returnTo }: Session): void {
    this.database.run(
      "UPDATE sessions SET started = ?, seen = ?, viewing = ?, return_to = ? WHERE hash = ?",
      ...[started, seen, viewing, returnTo, hash],
    );
  }

  end({ hash }: Session): void {
    this.database.run("DELETE FROM sessions WHERE hash = ?", hash);
  }

  endAllOf(person: string): void {
    this.database.run("DELETE FROM sessions WHERE person = ?", person);
  }

  holders(): string[] {
    return this.database.column("SELECT DISTINCT person FROM sessions");
  }
}
