import { open } from "node:fs/promises";

/** Brings SQLite's write-ahead log to the disk off the main thread, once for all who are waiting. */
export class LogSync {
  private last: Promise<void> = Promise.resolve();
  private next: Promise<void> | undefined;

  constructor(private readonly log: string) {}

  /** Resolves when all that was committed before the call is on the disk. */
  request(): Promise<void> {
    // One that is under way may have begun before the caller's commit.
    this.next ??= this.last
      .catch(() => {})
      .then(() => {
        this.next = undefined;
        this.last = this.sync();
        return this.last;
      });
    return this.next;
  }

  // Closing a file drops the process's locks on it, and SQLite holds none on the log.
  private async sync(): Promise<void> {
    const file = await open(this.log, "r+");
    await file.datasync().finally(() => file.close());
  }
}
