import { chmodSync, existsSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { GraderError, messageOf } from "../support/errors.ts";

/**
 * Closes a database and its folder to other users. SQLite gives later logs the database's mode.
 * No file is opened: closing it again would drop this process's locks on it.
 */
export function closeToOthers(database: string): void {
  const file = realpathSync(database);
  for (const path of [dirname(database), file, `${file}-wal`, `${file}-shm`].filter(existsSync)) {
    const { mode } = statSync(path);
    try {
      if (mode & 0o077) chmodSync(path, mode & 0o700);
    } catch (error) {
      throw new GraderError(`cannot close ${path} to other users: ${messageOf(error)}`, {
        hint: "The database holds the private key for LTI. Make the server's user the owner of data/ and its files.",
      });
    }
  }
}
