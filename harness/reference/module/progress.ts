const abandoned = -1;

/**
 * How far the worker thread has come, in memory that it shares with the watchdog. The one number
 * goes up when the worker starts to write a reply, and again when it has written it.
 */
export class Progress {
  readonly #step: Int32Array;

  constructor(memory: SharedArrayBuffer) {
    this.#step = new Int32Array(memory);
  }

  get step(): number {
    return Atomics.load(this.#step, 0);
  }

  /** Whether the reference holds up one of `asked` replies. Waiting on the grader does not count. */
  static isWorking(step: number, asked: number): boolean {
    return step % 2 === 0 && step / 2 < asked;
  }

  /** A abandoned worker never replies, or the blame would pass to the next question. */
  reply(write: () => void): void {
    const { step } = this;
    const isSpared = step >= 0 && Atomics.compareExchange(this.#step, 0, step, step + 1) === step;
    if (!isSpared) Atomics.wait(this.#step, 0, abandoned);
    write();
    Atomics.add(this.#step, 0, 1);
  }

  /** False if the worker has moved on from `step`. */
  abandon(step: number): boolean {
    return Atomics.compareExchange(this.#step, 0, step, abandoned) === step;
  }
}
