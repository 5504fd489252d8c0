import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../support/errors.ts";
import { Changes } from "./changes.ts";
import { Database, type DatabaseUser } from "./database.ts";
import type { DiskSpace } from "./disk-space.ts";
import { Exceptions } from "./exceptions.ts";
import { LmsStore } from "./lms/lms-store.ts";
import { Members } from "./lms/members.ts";
import { Marks } from "./marks.ts";
import { Pretests } from "./pretests.ts";
import { Results } from "./results.ts";
import { Sessions } from "./sessions.ts";
import { Submissions } from "./submissions.ts";
import { Tokens } from "./tokens.ts";

/** All that a course keeps. */
export interface Store {
  tokens: Tokens;
  sessions: Sessions;
  submissions: Submissions;
  results: Results;
  pretests: Pretests;
  exceptions: Exceptions;
  marks: Marks;
  lms: LmsStore;
  changes: Changes;
  disk: DiskSpace;
  close(): void;
}

export function dataFolderOf(course: string): string {
  return join(course, "data");
}

/** It upgrades the database, so a command that may run beside an older server must not call it. */
export function openStore(course: string, user: DatabaseUser = "command"): Store {
  const database = new Database(databaseFileOf(course), user);
  const sessions = new Sessions(database);
  const changes = new Changes();
  return {
    tokens: new Tokens(database, sessions),
    sessions,
    submissions: new Submissions(database, changes),
    results: new Results(database, changes),
    pretests: new Pretests(database),
    exceptions: new Exceptions(database, changes),
    marks: new Marks(database, changes),
    lms: new LmsStore(database),
    changes,
    disk: database.disk,
    close: () => database.close(),
  };
}

/**
 * Leaves an older database in its format: an older server may be running on it, and the operator
 * may have no backup yet. Tokens are the same in every format.
 */
export function openTokens(course: string): Pick<Store, "tokens" | "close"> & { members: Members } {
  const database = new Database(databaseFileOf(course), "command", { upgrades: false });
  return {
    tokens: new Tokens(database, new Sessions(database)),
    members: new Members(database),
    close: () => database.close(),
  };
}

/** For the same reason, this refuses an older database, which has no place for an LMS. */
export function openLms(course: string): Pick<Store, "lms" | "close"> {
  const database = new Database(databaseFileOf(course), "command", { upgrades: false });
  try {
    if (database.format < 2) {
      throw new UsageError("this database is from an older casegrade", {
        place: { file: database.file },
        hint: "Make a backup, stop the old server, and start `casegrade serve`, which upgrades it.",
      });
    }
    const lms = new LmsStore(database);
    lms.keys.keepPrivate();
    return { lms, close: () => database.close() };
  } catch (error) {
    database.close();
    throw error;
  }
}

function databaseFileOf(course: string): string {
  mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
  return join(dataFolderOf(course), "course.db");
}
