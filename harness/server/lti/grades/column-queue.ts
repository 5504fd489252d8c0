import type { Column } from "../../../store/lms/columns.ts";
import type { Cause, Failure } from "../../../store/lms/deliveries.ts";
import { getOrMake } from "../../../support/collections.ts";
import { Backoff, type Waits } from "./backoff.ts";
import { causes } from "./causes.ts";
import { type Cell, isDue } from "./cells.ts";

/** The grades that failed for one cause. One is tried for them all, until one gets through. */
interface Failed {
  cells: Map<string, Cell>;
  backoff: Backoff;
}

export const afterOutage: Waits = { firstMs: 1000, mostMs: 60_000 };
const afterRefusal: Waits = { firstMs: 10_000, mostMs: 10 * 60_000 };
// Moodle takes one score a second for each grade.
const restMs = 1000;
// A grade that has failed this often goes behind those that may just have been unlucky.
const oftenTried = 3;

/** The order in which one column's grades are tried. It is made again from the database at a start. */
export class ColumnQueue {
  private readonly untried = new Map<string, Cell>();
  private readonly failed = new Map<Cause, Failed>();
  private readonly pause = new Backoff(afterOutage);
  /** Those that staff want tried again, and that count as untried until they have been. */
  private readonly askedFor = new Set<string>();

  /** `refill` was last given the cells of this version of the column. */
  constructor(public column: Column) {}

  refill(column: Column, cells: readonly Cell[]): void {
    this.column = column;
    this.untried.clear();
    for (const each of this.failed.values()) each.cells.clear();
    for (const cell of cells) this.add(cell);
  }

  /** Puts the cell, as it is now, where it belongs. */
  replace(sub: string, cell: Cell | undefined): void {
    this.untried.delete(sub);
    for (const { cells } of this.failed.values()) cells.delete(sub);
    if (cell) this.add(cell);
  }

  /** One that may be tried now. A new grade never waits behind one that has failed. */
  next(now: number): Cell | undefined {
    if (!this.pause.isOver(now)) return undefined;
    for (const cell of this.untried.values()) if (isRested(cell, now)) return cell;
    let first: Cell | undefined;
    for (const { cells, backoff } of this.failed.values()) {
      if (!backoff.isOver(now)) continue;
      for (const cell of cells.values())
        if (isRested(cell, now) && (!first || comesBefore(cell, first))) first = cell;
    }
    return first;
  }

  /** `cell` is as it was before the try. */
  noteOutcome(cell: Cell, failure: Failure | undefined, now: number): void {
    const isFirstTry = this.askedFor.delete(cell.sub) || !cell.failure;
    const before = cell.failure && this.failedBy(cell.failure.cause).backoff;
    const after = failure && this.failedBy(failure.cause).backoff;
    const isOutage = failure !== undefined && causes[failure.cause].pausesColumn;
    if (isFirstTry) after?.reset();
    after?.extend(now);
    if (!failure) before?.reset();
    // Otherwise an outage would have each of the refused grades tried in turn.
    else if (isOutage && before !== after) before?.extend(now);
    if (!isOutage) this.pause.reset();
    // One grade that fails again and again says nothing about the others.
    else if (isFirstTry) this.pause.extend(now);
  }

  hasFailed(cause: Cause): boolean {
    return (this.failed.get(cause)?.cells.size ?? 0) > 0;
  }

  /** When the wait ends for the grades that failed for this cause, or for those not yet tried. */
  endsOfWaits(cause: Cause | undefined, now: number): (number | undefined)[] {
    return [this.pause.endOf(now), cause && this.failed.get(cause)?.backoff.endOf(now)];
  }

  /** Each grade that has failed gets a try of its own. */
  tryAllAgain(): void {
    this.pause.reset();
    const failed = [...this.failed.values()].flatMap(({ cells }) => [...cells.values()]);
    for (const cell of failed) {
      this.askedFor.add(cell.sub);
      this.replace(cell.sub, cell);
    }
  }

  private add(cell: Cell): void {
    if (!isDue(cell)) return;
    const failure = this.askedFor.has(cell.sub) ? undefined : cell.failure;
    (failure ? this.failedBy(failure.cause).cells : this.untried).set(cell.sub, cell);
  }

  private failedBy(cause: Cause): Failed {
    return getOrMake(this.failed, cause, () => ({
      cells: new Map(),
      backoff: new Backoff(causes[cause].isRefusal ? afterRefusal : afterOutage),
    }));
  }
}

function isRested({ delivery }: Cell, now: number): boolean {
  return !delivery || now < delivery.triedAt || now >= delivery.triedAt + restMs;
}

function comesBefore({ delivery: a }: Cell, { delivery: b }: Cell): boolean {
  const tries = Math.min(a?.tries ?? 0, oftenTried) - Math.min(b?.tries ?? 0, oftenTried);
  return (tries || (a?.triedAt ?? 0) - (b?.triedAt ?? 0)) < 0;
}
