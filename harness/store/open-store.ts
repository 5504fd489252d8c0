import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Database, type DatabaseUser } from "./database.ts";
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
  close(): void;
}

export function dataFolderOf(course: string): string {
  return join(course, "data");
}

export function openStore(course: string, user: DatabaseUser = "command"): Store {
  mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
  const database = new Database(join(dataFolderOf(course), "course.db"), user);
  const sessions = new Sessions(database);
  return {
    tokens: new Tokens(database, sessions),
    sessions,
    submissions: new Submissions(database),
    results: new Results(database),
    pretests: new Pretests(database),
    close: () => database.close(),
  };
}
