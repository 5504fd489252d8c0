import { randomBytes } from "node:crypto";
import { sha256 } from "../support/digest.ts";
import type { Database } from "./database.ts";

/** Each person has at most one token, of which only a hash is kept. */
export class Tokens {
  constructor(private readonly database: Database) {}

  /** New tokens, in the same order. They replace what these people had. */
  issue(people: readonly string[]): string[] {
    return this.database.durably(() =>
      people.map((person) => {
        const token = `cg_${randomBytes(24).toString("hex")}`;
        this.database.run(
          "INSERT OR REPLACE INTO tokens (person, hash) VALUES (?, ?)",
          person,
          hashOf(token),
        );
        return token;
      }),
    );
  }

  revoke(people: readonly string[]): void {
    this.database.durably(() => {
      for (const person of people) this.database.run("DELETE FROM tokens WHERE person = ?", person);
    });
  }

  holderOf(token: string): string | undefined {
    return this.database.one<{ person: string }>(
      "SELECT person FROM tokens WHERE hash = ?",
      hashOf(token),
    )?.person;
  }

  holders(): string[] {
    return this.database
      .all<{ person: string }>("SELECT person FROM tokens")
      .map(({ person }) => person);
  }
}

// 192 random bits cannot be guessed, so a slow hash would add nothing.
function hashOf(token: string): string {
  return sha256(token);
}
