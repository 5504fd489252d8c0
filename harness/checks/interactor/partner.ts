import type { CheckerQuestion } from "../../model/checker-program.ts";
import type { Execution, Reply } from "../../model/execution.ts";
import type { RunChecker } from "../../model/reference.ts";

interface Listener {
  resolve(printed: Buffer): void;
  reject(error: unknown): void;
}

/** One run of an interactor that is a program. It starts when it is first needed. */
export class Partner {
  /** Its run, once that is over. */
  ended: Execution | undefined;
  private running: Promise<void> | undefined;
  private listener: Listener | undefined;
  private resume: ((reply: Reply | undefined) => void) | undefined;
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly run: RunChecker,
    private readonly question: CheckerQuestion,
  ) {}

  /** Tells it what the student printed. Gives all that it prints until it waits again, or ends. */
  async hear(heard: Reply): Promise<Buffer> {
    const said = this.running ? [] : [await this.after(() => this.start())];
    const isNews = heard === "eof" || heard.length > 0;
    if (isNews && !this.ended) said.push(await this.after(() => this.resume?.(heard)));
    return Buffer.concat(said);
  }

  async close(): Promise<void> {
    this.resume?.(undefined);
    await this.running;
  }

  private after(nudge: () => void): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.listener = { resolve, reject };
      if (this.failure) reject(this.failure.error);
      else nudge();
    });
  }

  private start(): void {
    const onWait = (printed: Buffer): Promise<Reply | undefined> =>
      new Promise((resume) => {
        this.resume = resume;
        this.listener?.resolve(printed);
      });
    this.running = this.run(this.question, { over: "pipes", replies: [], onWait }).then(
      (execution) => {
        this.ended = execution;
        this.listener?.resolve(execution.stdout.subarray(execution.waits?.at(-1) ?? 0));
      },
      (error: unknown) => {
        this.failure = { error };
        this.listener?.reject(error);
      },
    );
  }
}
