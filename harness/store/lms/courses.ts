import { isDeepStrictEqual } from "node:util";
import type { Database } from "../database.ts";

/** A course in the LMS, as its signed launches describe it. */
export interface LmsCourse {
  issuer: string;
  clientId: string;
  deployment: string;
  context: string;
  title: string;
  rosterUrl?: string;
  lineItemsUrl?: string;
  /** Where its line items are. A launch can name one without naming their list. */
  gradesOrigin?: string;
  /** What the LMS allows to be done with grades. */
  scopes: readonly string[];
}

/** Tells it from every other, and stays the same. */
export function keyOfLmsCourse({ issuer, clientId, deployment, context }: LmsCourse): string {
  return JSON.stringify([issuer, clientId, deployment, context]);
}

export class LmsCourses {
  constructor(private readonly database: Database) {}

  /** Also those that the course no longer accepts. `Lti.courses` leaves them out. */
  all(): LmsCourse[] {
    return this.database
      .column<string>("SELECT content FROM lms_courses ORDER BY rowid")
      .map((text) => JSON.parse(text));
  }

  /** Gives all that is now known of it. Not every launch names every service, so none is forgotten. */
  learn(seen: LmsCourse): LmsCourse {
    const key = keyOfLmsCourse(seen);
    const before = this.all().find((each) => keyOfLmsCourse(each) === key);
    const scopes = seen.scopes.length > 0 ? seen.scopes : (before?.scopes ?? []);
    // JSON has no `undefined`, which would hide what was known.
    const known: LmsCourse = { ...before, ...JSON.parse(JSON.stringify(seen)), scopes };
    if (isDeepStrictEqual(known, before)) return known;
    this.database.durably(() =>
      this.database.run(
        "INSERT INTO lms_courses (key, content) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET content = excluded.content",
        ...[key, JSON.stringify(known)],
      ),
    );
    return known;
  }
}
