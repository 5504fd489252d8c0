export interface Waits {
  firstMs: number;
  mostMs: number;
}

/** A wait that doubles each time. */
export class Backoff {
  private count = 0;
  private from = 0;
  private until = 0;

  constructor(private readonly waits: Waits) {}

  /** When the wait ends, if there is one. A clock that was set back ends it. */
  endOf(now: number): number | undefined {
    return this.from <= now && now < this.until ? this.until : undefined;
  }

  isOver(now: number): boolean {
    return this.endOf(now) === undefined;
  }

  extend(now: number, leastMs = 0): void {
    const { firstMs, mostMs } = this.waits;
    this.from = now;
    this.until = now + Math.max(leastMs, Math.min(mostMs, firstMs * 2 ** this.count++));
  }

  reset(): void {
    this.count = 0;
    this.until = 0;
  }
}
