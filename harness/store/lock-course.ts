import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { codeOf, GraderError, messageOf, UsageError } from "../model/errors.ts";
import { dataFolderOf } from "./open-store.ts";

/**
 * Claims a course for one server, and gives the function that releases it. The claim is SQLite's
 * lock on an empty file, which the system drops when the process ends, however it ends.
 */
export function lockCourse(course: string): () => void {
  const file = join(dataFolderOf(course), "server.lock");
  let connection: Sqlite.Database | undefined;
  try {
    mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
    connection = new Sqlite(file);
    connection.exec("PRAGMA busy_timeout = 250; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    connection?.close();
    if (codeOf(error) !== "SQLITE_BUSY")
      throw new GraderError(`cannot lock ${file}: ${messageOf(error)}`);
    throw new UsageError("another server is running on this course", {
      place: { file: course },
      hint: "Stop that one first. To grade faster, add workers with --queue.",
    });
  }
  return () => void connection.close();
}
