import { fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import { packageFile } from "../../host/package-files.ts";
import { GraderError } from "../../support/errors.ts";
import type { Reply, Request, SimilarFiles } from "./messages.ts";

interface Run {
  /** The digest of all that went in. */
  digest: string;
  files: Promise<SimilarFiles>;
  /** When it ended, on the clock of `performance.now`. */
  endedAt?: number;
  wasSeen?: boolean;
}

// Longer than a waiting page takes to reload.
const keptForWaitersMs = 10_000;

/**
 * Compares classes for a server, one at a time and each in a process of its own, so that no
 * submission waits for it. The last result of each assignment is kept.
 */
export class Comparisons {
  readonly #runs = new Map<string, Run>();
  readonly #stopped = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  /** Gives nothing if the files take longer than `patience` does. The work then goes on. */
  async filesOf(
    assignment: string,
    digest: string,
    requests: () => AsyncIterable<Request>,
    patience: Promise<undefined>,
  ): Promise<SimilarFiles | undefined> {
    let run = this.#runs.get(assignment);
    if (!run || (run.digest !== digest && !isAwaited(run))) {
      run = this.#start(digest, requests);
      this.#runs.set(assignment, run);
    }
    try {
      const files = await Promise.race([run.files, patience]);
      if (files) run.wasSeen = true;
      return files;
    } catch (error) {
      if (this.#runs.get(assignment) === run) this.#runs.delete(assignment);
      throw error;
    }
  }

  stop(): void {
    this.#stopped.abort();
  }

  #start(digest: string, requests: () => AsyncIterable<Request>): Run {
    const files = this.#queue.then(() => compareApart(requests(), this.#stopped.signal));
    const run: Run = { digest, files };
    const end = (): void => {
      run.endedAt = performance.now();
    };
    this.#queue = files.then(end, end);
    return run;
  }
}

// Near a deadline every result is outdated by the time it is ready, and yet one must be shown.
function isAwaited({ endedAt, wasSeen }: Run): boolean {
  return endedAt === undefined || (!wasSeen && performance.now() - endedAt < keptForWaitersMs);
}

async function compareApart(
  requests: AsyncIterable<Request>,
  signal: AbortSignal,
): Promise<SimilarFiles> {
  signal.throwIfAborted();
  const child = fork(packageFile("dist/similar-process.js"), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    killSignal: "SIGKILL",
    signal,
  });
  const replied = new Promise<Reply>((resolve) => {
    child.once("message", resolve);
    child.on("error", ({ message }) => resolve({ error: message }));
    child.once("close", (code, by) => resolve({ error: `its process ended with ${by ?? code}` }));
  });
  try {
    if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    for await (const request of requests) {
      const failure = await new Promise((resolve) => child.send(request, resolve));
      if (failure) break;
    }
    const reply = await replied;
    if ("error" in reply) throw new GraderError(`The comparison failed: ${reply.error}`);
    return reply;
  } finally {
    child.kill("SIGKILL");
  }
}
