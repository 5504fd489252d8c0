import { open } from "node:fs/promises";
import { oneAtATime } from "../support/concurrency.ts";

/** Brings SQLite's write-ahead log to the disk off the main thread, once for all who are waiting. */
export class LogSync {
  /** Resolves when all that was committed before the call is on the disk. */
  readonly request = oneAtATime(() => this.sync());

  constructor(private readonly log: string) {}

  // Closing a file drops the process's locks on it, and SQLite holds none on the log.
  private async sync(): Promise<void> {
    const file = await open(this.log, "r+");
    await file.datasync().finally(() => file.close());
  }
}
