import { randomBytes } from "node:crypto";
import { sha256 } from "../support/digest.ts";
import type { Database } from "./database.ts";
import { DiskFull, ifRoom } from "./disk-space.ts";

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

const columns = "hash, person, started, seen, viewing, return_to AS returnTo";
// This bounds the table without asking the clock, which can be wrong.
const mostPerPerson = 50;

/** A change that did not fit on the disk. */
interface Unsaved {
  /** `undefined`: it has ended. */
  session: Session | undefined;
  /** Only for one that has no row yet: the hash of the token with which it must end. */
  token?: string;
}

/**
 * Who is signed in to the pages. As with tokens, only a hash of each id is kept. While the disk is
 * full, changes wait in memory, so that people can still sign in and out.
 */
export class Sessions {
  private readonly unsaved = new Map<string, Unsaved>();

  constructor(private readonly database: Database) {}

  /** Gives the id. If the token that was shown for it has just been revoked, the id opens nothing. */
  start(person: string, now: number, shownToken?: string): string {
    const id = randomBytes(32).toString("base64url");
    const hash = sha256(id);
    const session = { hash, person, started: now, seen: now, viewing: null, returnTo: null };
    const shown = shownToken && sha256(shownToken);
    const write = (): void => {
      if (!shown || shown === this.tokenOf(person)) this.insert(session);
    };
    if (ifRoom(() => this.database.atomically(write))) return id;
    // Without a token, nothing would tell us of a revocation by another process.
    const token = shown ?? this.tokenOf(person);
    if (!token) throw new DiskFull(this.database.disk.folder);
    this.unsaved.set(hash, { session, token });
    return id;
  }

  find(id: string): Session | undefined {
    return this.current(sha256(id));
  }

  isLive(hash: string): boolean {
    return this.current(hash) !== undefined;
  }

  update(session: Session): void {
    this.change(session.hash, session);
  }

  end({ hash }: Session): void {
    this.change(hash, undefined);
  }

  /** Ends the sessions of everyone else. */
  keepOnly(isWanted: (person: string) => boolean): void {
    const sessions = [
      ...this.database.all<Session>(`SELECT ${columns} FROM sessions`),
      ...[...this.unsaved.values()].flatMap(({ session }) => session ?? []),
    ];
    for (const session of sessions) if (!isWanted(session.person)) this.end(session);
  }

  /** For a process other than the server, whose memory would be of no use. */
  deleteAllOf(person: string, exceptHash = ""): void {
    this.database.run("DELETE FROM sessions WHERE person = ? AND hash != ?", person, exceptHash);
  }

  saveUnsaved(): void {
    for (const [hash, { session }] of [...this.unsaved]) this.change(hash, session);
  }

  private current(hash: string): Session | undefined {
    const sql = `SELECT ${columns} FROM sessions WHERE hash = ?`;
    const stored = this.database.one<Session>(sql, hash);
    const unsaved = this.unsaved.get(hash);
    if (!unsaved) return stored;
    const { session, token } = unsaved;
    return stored || (session && token && this.tokenOf(session.person) === token)
      ? session
      : undefined;
  }

  // Looking and writing are one transaction, so a session that was revoked meanwhile stays ended.
  private change(hash: string, session: Session | undefined): void {
    const write = (): void => {
      const isLive = this.isLive(hash);
      this.database.run("DELETE FROM sessions WHERE hash = ?", hash);
      if (session && isLive) this.insert(session);
    };
    if (ifRoom(() => this.database.atomically(write))) this.unsaved.delete(hash);
    else this.unsaved.set(hash, { ...this.unsaved.get(hash), session });
  }

  private insert({ hash, person, started, seen, viewing, returnTo }: Session): void {
    this.database.run(
      "DELETE FROM sessions WHERE hash IN (SELECT hash FROM sessions WHERE person = ? ORDER BY seen DESC LIMIT -1 OFFSET ?)",
      ...[person, mostPerPerson - 1],
    );
    this.database.run(
      "INSERT INTO sessions (hash, person, started, seen, viewing, return_to) VALUES (?, ?, ?, ?, ?, ?)",
      ...[hash, person, started, seen, viewing, returnTo],
    );
  }

  private tokenOf(person: string): string | undefined {
    return this.database.column<string>("SELECT hash FROM tokens WHERE person = ?", person)[0];
  }
}
