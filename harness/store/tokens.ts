import { randomBytes } from "node:crypto";
import { sha256 } from "../support/digest.ts";
import type { Database } from "./database.ts";
import type { Session, Sessions } from "./sessions.ts";

/**
 * Each person has at most one token, of which only a hash is kept. 192 random bits cannot be
 * guessed, so a slow hash would add nothing.
 */
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly sessions: Sessions,
  ) {}

  /** New tokens, in the same order. Whoever had one loses it, and is signed out. */
  issue(people: readonly string[]): string[] {
    return this.database.durably(() => people.map((person) => this.replace(person)));
  }

  /** A new token for the person of a session, which alone goes on. None if it has just been ended. */
  issueFor({ person, hash }: Session): string | undefined {
    return this.database.durably(() =>
      this.sessions.isLive(hash) ? this.replace(person, hash) : undefined,
    );
  }

  /** Differs for each token, and tells nothing of it. It is empty for a person who has none. */
  markOf(person: string): string {
    const [hash] = this.database.column<string>("SELECT hash FROM tokens WHERE person = ?", person);
    return hash ? sha256(`mark of ${hash}`).slice(0, 16) : "";
  }

  /** It also signs out those who have no token. */
  revoke(people: readonly string[]): void {
    this.database.durably(() => {
      for (const person of people) {
        this.database.run("DELETE FROM tokens WHERE person = ?", person);
        this.signOut(person);
      }
    });
  }

  holderOf(token: string): string | undefined {
    return this.database.column<string>(
      "SELECT person FROM tokens WHERE hash = ?",
      sha256(token),
    )[0];
  }

  has(person: string): boolean {
    return this.database.one("SELECT 1 FROM tokens WHERE person = ?", person) !== undefined;
  }

  holders(): string[] {
    return this.database.column("SELECT person FROM tokens");
  }

  private replace(person: string, keptSession?: string): string {
    const token = `cg_${randomBytes(24).toString("hex")}`;
    if (this.has(person)) this.signOut(person, keptSession);
    this.database.run(
      "INSERT OR REPLACE INTO tokens (person, hash) VALUES (?, ?)",
      person,
      sha256(token),
    );
    return token;
  }

  // Format 1 has no sessions: there, the cookie is the token.
  private signOut(person: string, keptSession?: string): void {
    if (this.database.format > 1) this.sessions.deleteAllOf(person, keptSession);
  }
}
