import Sqlite from "libsql";
import { codeOf } from "../support/errors.ts";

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
