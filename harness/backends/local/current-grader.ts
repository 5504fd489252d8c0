import { type Grader, type GraderOptions, openGrader } from "../../grade/open-grader.ts";
import type { Recent } from "../../host/recent.ts";
import type { Assignment } from "../../model/assignment.ts";
import { keptUntilDone } from "../../support/concurrency.ts";
import { GraderError } from "../../support/errors.ts";

interface Opened {
  machine: string;
  grader: Promise<Grader>;
  underWay: Set<Promise<unknown>>;
}

// Opening again takes a fraction of a second.
const keptIdleMs = 30_000;

/**
 * A grader that is opened again when the machine changes. An open one holds on to mounted folders,
 * the places of tools, and the reference's builds and answers. It also has processes, so one that
 * is idle is closed until it is needed.
 */
export class CurrentGrader {
  private opened: Opened | undefined;
  private readonly unclosed = new Set<Opened>();
  private idle: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly assignment: Assignment,
    private readonly options: GraderOptions,
    private readonly machine: Recent<string>,
  ) {}

  async use<T>(work: (grader: Grader, machine: string) => Promise<T>): Promise<T> {
    const machine = await this.machine.get();
    if (this.isClosed) throw new GraderError("The grader is closed.");
    const { grader, underWay } =
      this.opened?.machine === machine ? this.opened : this.open(machine);
    const done = grader.then((ready) => work(ready, machine));
    clearTimeout(this.idle);
    return keptUntilDone(underWay, done).finally(() => {
      clearTimeout(this.idle);
      if (!this.isClosed) this.idle = setTimeout(() => this.closeIfIdle(), keptIdleMs).unref();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.idle);
    await Promise.all([...this.unclosed].map((each) => this.closeOne(each)));
  }

  private closeIfIdle(): void {
    const { opened } = this;
    if (!opened || opened.underWay.size > 0) return;
    this.opened = undefined;
    this.closeOne(opened).catch(() => {});
  }

  private open(machine: string): Opened {
    const old = this.opened;
    if (old)
      Promise.allSettled(old.underWay)
        .then(() => this.closeOne(old))
        .catch(() => {});
    const grader = openGrader(this.assignment, this.options);
    const opened: Opened = { machine, grader, underWay: new Set() };
    this.opened = opened;
    this.unclosed.add(opened);
    // A failure is forgotten, so that the next submission tries again.
    grader.catch(() => {
      this.unclosed.delete(opened);
      if (this.opened === opened) this.opened = undefined;
    });
    return opened;
  }

  private async closeOne(opened: Opened): Promise<void> {
    if (this.unclosed.delete(opened)) await (await opened.grader.catch(() => undefined))?.close();
  }
}
