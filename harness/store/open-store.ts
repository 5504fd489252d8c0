import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Changes } from "./changes.ts";
import { Database, type DatabaseUser } from "./database.ts";
import { Exceptions } from "./exceptions.ts";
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
  changes: Changes;
  close(): void;
}

export function dataFolderOf(course: string): string {
  return join(course, "data");
}

export function openStore(course: string, user: DatabaseUser = "command"): Store {
  mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
  const database = new Database(join(dataFolderOf(course), "course.db"), user);
  const sessions = new Sessions(database);
  const changes = new Changes();
  return {
    tokens: new Tokens(database, sessions),
    sessions,
    submissions: new Submissions(database, changes),
    results: new Results(database, changes),
    pretests: new Pretests(database),
    exceptions: new Exceptions(database, changes),
    changes,
    close: () => database.close(),
  };
}
