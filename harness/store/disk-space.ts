import { EventEmitter, once } from "node:events";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KB } from "../model/limits.ts";
import { codeOf, GraderError } from "../support/errors.ts";

const leastRoom = 256 * KB;
const lookEveryMs = 1000;

/** A write that was refused whole. */
export class DiskFull extends GraderError {
  constructor(folder: string) {
    super(`the disk that holds ${folder} is full`, { hint: "Make room on it, and try again." });
  }
}

/** Knows whether the database's disk is full: from a write that failed, until it would fit. */
export class DiskSpace extends EventEmitter<{ full: []; someRoom: []; room: [] }> {
  private wanted = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly folder: string,
    private readonly reclaim: () => void,
  ) {
    super();
    // Each grading job may be waiting.
    this.setMaxListeners(0);
  }

  get isFull(): boolean {
    return this.timer !== undefined;
  }

  /** Whether a write is waiting in `whenRoom`. */
  get isAwaited(): boolean {
    return this.listenerCount("someRoom") > 0;
  }

  /** `DiskFull` if that is why a write of this size failed, or else the error itself. */
  explain(error: unknown, bytes = 0): unknown {
    const code = codeOf(error) ?? "";
    // SQLite takes a quota for a plain failure of the disk.
    const mayBeFull = /^SQLITE_(IOERR|CANTOPEN)/.test(code);
    if (code !== "SQLITE_FULL" && !(mayBeFull && this.refusesFile())) return error;
    this.wanted = Math.max(this.wanted, bytes, leastRoom);
    if (!this.isFull) {
      this.timer = setInterval(() => this.look(), lookEveryMs).unref();
      this.emit("full");
    }
    return new DiskFull(this.folder);
  }

  /** Does a write, however long it has to wait for room. It is given up when the store closes. */
  async whenRoom(write: () => void): Promise<void> {
    while (!ifRoom(write)) await once(this, "someRoom");
  }

  close(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.wanted = 0;
  }

  private look(): void {
    try {
      this.reclaim();
      const { bavail, bsize } = statfsSync(this.folder);
      if (bavail * bsize < leastRoom || this.refusesFile()) return;
      // A result need not wait until the largest upload that was refused would fit.
      this.emit("someRoom");
      if (bavail * bsize < this.wanted) return;
    } catch {
      // The next look may fare better.
      return;
    }
    this.close();
    this.emit("room");
  }

  // The file system's own figures know nothing of a quota.
  private refusesFile(): boolean {
    const file = join(this.folder, `room-${process.pid}`);
    try {
      writeFileSync(file, Buffer.alloc(leastRoom, 1));
      return false;
    } catch (error) {
      // Node has no name for EDQUOT, which is 122 on Linux and 69 on macOS.
      return /^(ENOSPC|EDQUOT|Unknown system error -(122|69))$/.test(codeOf(error) ?? "");
    } finally {
      rmSync(file, { force: true });
    }
  }
}

/** For a write that can be done without. Gives whether it was done. */
export function ifRoom(write: () => unknown): boolean {
  try {
    write();
    return true;
  } catch (error) {
    if (error instanceof DiskFull) return false;
    throw error;
  }
}
