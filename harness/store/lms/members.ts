import { EventEmitter } from "node:events";
import type { Person } from "../../model/course.ts";
import type { Database } from "../database.ts";

/** One of the LMS's courses. */
export interface LmsContext {
  issuer: string;
  context: string;
}

/** An LMS's account in one of its courses, and the person that it is here. */
export interface Member extends LmsContext {
  /** The LMS's id of the account. */
  sub: string;
  person: string;
  /** What the LMS gave as `person_sourcedid`. Like `name`, it can be empty. */
  sourcedId: string;
  name: string;
  role: Person["role"];
  /** The role in the last roster that listed them, which can differ from that of a launch. */
  listedAs?: Person["role"];
  launchedAt?: number;
  hasLeft: boolean;
}

/**
 * Nobody is ever deleted. Only the server writes them, so it may keep them in memory. "change" says
 * that someone has joined or left, or has another id, name or role.
 */
export class Members extends EventEmitter<{ change: [] }> {
  private kept: Map<string, Member> | undefined;

  constructor(private readonly database: Database) {
    super();
  }

  /** In the order in which they joined. */
  all(): Member[] {
    return [...this.byKey().values()];
  }

  of({ issuer, context }: LmsContext): Member[] {
    return this.all().filter((each) => each.issuer === issuer && each.context === context);
  }

  save(members: readonly Member[]): void {
    const kept = this.byKey();
    const changed = members.filter(
      (each) => JSON.stringify(each) !== JSON.stringify(kept.get(keyOf(each))),
    );
    if (changed.length === 0) return;
    const isNews = changed.some((each) => effectOf(each) !== effectOf(kept.get(keyOf(each))));
    // A submission's own flush covers this too, so no work is ever stored under a lost person.
    this.database.atomically(() => {
      for (const member of changed) {
        this.database.run(
          "INSERT INTO lms_members (key, content) VALUES (?, ?) ON CONFLICT DO UPDATE SET content = excluded.content",
          ...[keyOf(member), JSON.stringify(member)],
        );
      }
    });
    for (const member of changed) kept.set(keyOf(member), member);
    if (isNews) this.emit("change");
  }

  private byKey(): Map<string, Member> {
    if (this.kept) return this.kept;
    // `casegrade token` also opens a database in format 1.
    const sql = "SELECT content FROM lms_members ORDER BY rowid";
    const texts = this.database.format > 1 ? this.database.column<string>(sql) : [];
    const members = texts.map((text): Member => JSON.parse(text));
    this.kept = new Map(members.map((each) => [keyOf(each), each]));
    return this.kept;
  }
}

function keyOf({ issuer, context, sub }: Member): string {
  return JSON.stringify([issuer, context, sub]);
}

function effectOf(member: Member | undefined): string {
  return JSON.stringify([member?.person, member?.name, member?.role, member?.hasLeft]);
}
