import { dirname } from "node:path";
import { stampOfFile } from "../../host/stamp-files.ts";
import { hintOf, messageOf } from "../../support/errors.ts";

// What fixes a broken file may be a new file that nobody is watching yet.
const retryBrokenEveryMs = 5000;
const lastGoodNote = "Until that is fixed, the last good version stays in force, if there was one.";

export interface Loaded<T> {
  value: T;
  files: string[];
  /** For what else it depends on. */
  isStale?(): Promise<boolean>;
}

/** Something read from files, and read again when they change. The last good one stays in force. */
export class Watched<T> {
  /** Why the files as they are now could not be taken. */
  problem: string | undefined;
  private stamp: string;
  private triedAt = 0;
  private reloading: Promise<void> | undefined;

  constructor(
    private loaded: Loaded<T>,
    private readonly load: (before: T) => Promise<Loaded<T>>,
    private readonly onChange: (value: T, before: T) => void,
    private readonly log: (message: string) => void,
  ) {
    this.stamp = stampOf(loaded.files);
  }

  get value(): T {
    return this.loaded.value;
  }

  /** The value, after reading it again if that is due. Looking costs a few `stat` calls. */
  async fresh(isForced = false): Promise<T> {
    await this.reloading;
    const isStale = this.problem === undefined && (await this.loaded.isStale?.());
    await this.reloading;
    const isRetryDue =
      this.problem !== undefined && performance.now() - this.triedAt > retryBrokenEveryMs;
    if (isForced || isStale || isRetryDue || stampOf(this.loaded.files) !== this.stamp) {
      this.reloading ??= this.reload().finally(() => {
        this.reloading = undefined;
      });
      await this.reloading;
    }
    return this.value;
  }

  private async reload(): Promise<void> {
    const before = this.loaded;
    // Taken first, so that a change made during the reading is not missed.
    this.stamp = stampOf(before.files);
    try {
      this.loaded = await this.load(before.value);
      this.problem = undefined;
    } catch (error) {
      const problem = [messageOf(error), hintOf(error)].filter(Boolean).join("\n");
      if (problem !== this.problem) this.log(`${problem}\n${lastGoodNote}`);
      this.problem = problem;
    }
    this.triedAt = performance.now();
    if (this.loaded !== before) this.onChange(this.value, before.value);
  }
}

// The folders too, which change when a file is added to them.
function stampOf(files: readonly string[]): string {
  const paths = new Set([...files, ...files.map(dirname)]);
  return [...paths].map((path) => stampOfFile(path)).join();
}
