import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { codeOf, GraderError, messageOf, UsageError } from "../support/errors.ts";
import { dataFolderOf } from "./open-store.ts";

/**
 * Takes SQLite's lock on an empty file, which the system drops when the process ends, however it
 * ends. Gives the function that releases it, or nothing if another process has it.
 */
export function lockFile(file: string): (() => void) | undefined {
  const connection = new Sqlite(file);
  try {
    connection.exec("PRAGMA busy_timeout = 250; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    connection.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
  return () => void connection.close();
}

/** Claims a course for one server, and gives the function that releases it. */
export function lockCourse(course: string): () => void {
  const file = join(dataFolderOf(course), "server.lock");
  try {
    mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
    const release = lockFile(file);
    if (release) return release;
  } catch (error) {
    throw new GraderError(`cannot lock ${file}: ${messageOf(error)}`);
  }
  throw new UsageError("another server is running on this course", {
    place: { file: course },
    hint: "Stop that one first. To grade faster, add workers with --queue.",
  });
}
