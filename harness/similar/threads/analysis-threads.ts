// The parser runs in threads of its own. Some files, such as thousands of `a<` in Java, use up its
// memory and break it for good, and one student's file must not stop the whole class.
import { Worker } from "node:worker_threads";
import { packageFile } from "../../host/package-files.ts";
import type { Analysis } from "../analyse.ts";
import type { SourceFile, Sources } from "../source-files.ts";

export type Analyse = (sources: Sources) => Promise<Analysis>;

interface Job {
  sources: Sources;
  /** With nothing, if these sources broke the parser. */
  resolve(analysis: Analysis | undefined): void;
  reject(error: unknown): void;
}

// Each thread must start and warm up, which a small class does not repay.
const worthAThread = 100;
// The worst files that were tried took three seconds.
const patienceMs = 60_000;

/** Gives `use` a function that analyses in at most this many threads, and ends them afterwards. */
export async function withAnalysisThreads<Result>(
  most: number,
  use: (analyse: Analyse) => Promise<Result>,
): Promise<Result> {
  const threads = [new AnalysisThread()];
  let attempts = 0;
  const attempt = (sources: Sources): Promise<Analysis | undefined> => {
    if (++attempts % worthAThread === 0 && threads.length < most)
      threads.push(new AnalysisThread());
    return threads.reduce((a, b) => (b.jobs.length < a.jobs.length ? b : a)).analyse(sources);
  };
  try {
    return await use(
      async (sources) => (await attempt(sources)) ?? withoutBadFiles(sources, attempt),
    );
  } finally {
    for (const thread of threads) thread.stop();
  }
}

async function withoutBadFiles(
  { files, notices }: Sources,
  attempt: (sources: Sources) => Promise<Analysis | undefined>,
): Promise<Analysis> {
  const good: SourceFile[] = [];
  for (const file of files.length > 1 ? files : [])
    if (await attempt({ files: [file], notices: [] })) good.push(file);
  const only = (kept: SourceFile[]): Sources => {
    const bad = files.filter((file) => !kept.includes(file));
    const told = bad.map(
      ({ path }) => `${path} was left out: the parser could not get through it.`,
    );
    return { files: kept, notices: [...notices, ...told] };
  };
  const analysis = (await attempt(only(good))) ?? (await attempt(only([])));
  if (!analysis) throw new Error("The thread that reads source does not answer");
  return analysis;
}

class AnalysisThread {
  /** The first is being worked on. */
  readonly jobs: Job[] = [];
  #worker = this.#start();
  #timer: NodeJS.Timeout | undefined;
  #failure: unknown;

  analyse(sources: Sources): Promise<Analysis | undefined> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      if (this.jobs.push({ sources, resolve, reject }) === 1) this.#watch();
      this.#worker.postMessage(sources);
    });
  }

  stop(): void {
    clearTimeout(this.#timer);
    void this.#worker
      .removeAllListeners()
      .on("error", () => {})
      .terminate();
  }

  #start(): Worker {
    return new Worker(packageFile("dist/similar-thread.js"), { execArgv: [] })
      .on("message", (analysis: Analysis) => {
        this.jobs.shift()?.resolve(analysis);
        this.#watch();
      })
      .on("error", (error) => {
        const isOfFile = error.name === "RuntimeError" || error.name === "RangeError";
        // Messages that were sent before the error may still be on their way.
        if (isOfFile) this.#worker.once("exit", () => this.#replace());
        else this.#fail(error);
      });
  }

  #watch(): void {
    clearTimeout(this.#timer);
    if (this.jobs.length > 0) this.#timer = setTimeout(() => this.#replace(), patienceMs);
  }

  #replace(): void {
    this.stop();
    this.jobs.shift()?.resolve(undefined);
    this.#worker = this.#start();
    for (const { sources } of this.jobs) this.#worker.postMessage(sources);
    this.#watch();
  }

  #fail(error: unknown): void {
    this.#failure = error;
    for (const job of this.jobs.splice(0)) job.reject(error);
  }
}
