import type { Database } from "../database.ts";

// A launch is too old after some minutes. The rest is for a clock that is put right.
const keptMs = 24 * 60 * 60 * 1000;

/** The nonces of launches that an LMS signed for this course. Nobody else can add one. */
export class SpentNonces {
  constructor(private readonly database: Database) {}

  has(nonce: string): boolean {
    return this.database.one("SELECT 1 FROM lms_nonces WHERE nonce = ?", nonce) !== undefined;
  }

  /** False if it was spent before. */
  spend(nonce: string, now: number): boolean {
    return this.database.atomically(() => {
      if (this.has(nonce)) return false;
      this.database.run("DELETE FROM lms_nonces WHERE time < ?", now - keptMs);
      this.database.run("INSERT INTO lms_nonces (nonce, time) VALUES (?, ?)", nonce, now);
      return true;
    });
  }
}
