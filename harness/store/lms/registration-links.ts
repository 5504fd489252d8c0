import { randomBytes } from "node:crypto";
import { sha256 } from "../../support/digest.ts";
import type { Database } from "../database.ts";

/** The link usually has to reach the LMS's administrator first. */
export const linkDays = 7;

/** The secrets that let an LMS register once. As with tokens, only a hash of each is kept. */
export class RegistrationLinks {
  constructor(private readonly database: Database) {}

  issue(now: number): string {
    const secret = randomBytes(24).toString("hex");
    this.database.durably(() => {
      this.database.run("DELETE FROM lms_registration_links WHERE expires <= ?", now);
      this.database.run(
        "INSERT INTO lms_registration_links (hash, expires) VALUES (?, ?)",
        ...[sha256(secret), now + linkDays * 24 * 60 * 60 * 1000],
      );
    });
    return secret;
  }

  isOpen(secret: string, now: number): boolean {
    const sql = "SELECT 1 FROM lms_registration_links WHERE hash = ? AND expires > ?";
    return this.database.one(sql, sha256(secret), now) !== undefined;
  }

  spend(secret: string): void {
    this.database.durably(() =>
      this.database.run("DELETE FROM lms_registration_links WHERE hash = ?", sha256(secret)),
    );
  }

  revokeAll(): void {
    this.database.durably(() => this.database.run("DELETE FROM lms_registration_links"));
  }
}
