import { DiskFull } from "../../../store/disk-space.ts";
import { assignmentKeyOf, type Column } from "../../../store/lms/columns.ts";
import { keyOfLmsCourse, type LmsCourse } from "../../../store/lms/courses.ts";
import { getOrMake } from "../../../support/collections.ts";
import { messageOf } from "../../../support/errors.ts";
import { paced } from "../../paced.ts";
import { LmsError } from "../lms-error.ts";
import { Backoff, type Waits } from "./backoff.ts";
import { failureOf } from "./causes.ts";
import { type Cell, cellsOf, isDue, isSameGrade } from "./cells.ts";
import { afterOutage, type ColumnQueue } from "./column-queue.ts";
import { learnFromList } from "./find-columns.ts";
import type { Needs } from "./needs.ts";
import { sendGrade } from "./send-grade.ts";

/** One of the LMS's courses, with the queues of its columns. */
export interface Destination {
  lmsCourse: LmsCourse;
  queues: ColumnQueue[];
}

interface Listing {
  backoff: Backoff;
  problem?: string;
}

// A column appears only when the instructor saves the LMS's form, some time after their launch.
const betweenLists: Waits = { firstMs: 2000, mostMs: 5 * 60_000 };

/** Makes all calls about grades to one platform, one at a time. Its columns take turns. */
export class Sender {
  destinations: Destination[] = [];
  /** For a rate limit, which is the whole platform's. */
  readonly pause = new Backoff(afterOutage);
  private readonly listings = new Map<string, Listing>();
  private running: Promise<void> | undefined;

  constructor(private readonly needs: Needs) {}

  /** Does all that is due, and never fails. */
  run(): Promise<void> {
    this.running ??= this.takeTurns()
      .catch((error: unknown) => {
        this.pause.extend(this.needs.now());
        if (!(error instanceof DiskFull) && !this.needs.lti.stopped.aborted)
          this.needs.log(`While sending grades to the LMS: ${messageOf(error)}`);
      })
      .finally(() => {
        this.running = undefined;
      });
    return this.running;
  }

  listingOf(lmsCourse: LmsCourse): Listing {
    return getOrMake(this.listings, keyOfLmsCourse(lmsCourse), () => ({
      backoff: new Backoff(betweenLists),
    }));
  }

  private async takeTurns(): Promise<void> {
    const { lti, store, now } = this.needs;
    for await (const turn of paced(this.turns())) {
      // With a full disk, no try could be recorded.
      if (lti.stopped.aborted || store.disk.isFull || !this.pause.isOver(now())) return;
      await turn();
    }
  }

  private *turns(): Generator<() => Promise<void>> {
    const { live, now } = this.needs;
    for (let isBusy = true; isBusy; ) {
      isBusy = false;
      for (const { lmsCourse, queues } of this.destinations) {
        if (this.listingOf(lmsCourse).backoff.isOver(now())) yield () => this.list(lmsCourse);
        for (const queue of queues) {
          const cell = queue.next(now());
          if (!cell || live.problemWith(cell.student.assignment)) continue;
          isBusy = true;
          yield () => this.send(lmsCourse, queue, cell);
        }
      }
    }
  }

  private async list(lmsCourse: LmsCourse): Promise<void> {
    const { now } = this.needs;
    const listing = this.listingOf(lmsCourse);
    listing.backoff.extend(now());
    try {
      await learnFromList(this.needs, lmsCourse);
      listing.problem = undefined;
    } catch (error) {
      if (!(error instanceof LmsError)) throw error;
      listing.problem = error.message;
      // From its end too, or a list that hangs would leave no time for the grades.
      listing.backoff.extend(now());
      this.heedRateLimit(error);
    }
  }

  // The queue only says whose turn it is. The grade is the one of this moment.
  private async send(lmsCourse: LmsCourse, queue: ColumnQueue, queued: Cell): Promise<void> {
    const { live, lti, now } = this.needs;
    const { column } = queue;
    const current = (): Cell | undefined => this.cellNow(column, queued);
    const assignment = live.course.assignments.get(assignmentKeyOf(column));
    // One edit can release the scores and name their overrides, which take longer to read.
    if (assignment) await live.catchUpWith(assignment);
    if (lti.stopped.aborted) return;
    const cell = current();
    if (cell && isDue(cell)) {
      const isStillDue = (): boolean => {
        const grade = current()?.grade;
        const isSure = !live.problemWith(cell.student.assignment);
        return isSure && grade !== undefined && isSameGrade(grade, cell.grade);
      };
      const outcome = await sendGrade(this.needs, { lmsCourse, column, cell }, isStillDue);
      if (lti.stopped.aborted) return;
      const failure = outcome instanceof LmsError ? failureOf(outcome) : undefined;
      const wasMissed = queue.hasFailed("not-found");
      if (outcome !== "withdrawn") queue.noteOutcome(cell, failure, now());
      if (outcome instanceof LmsError) this.heedRateLimit(outcome);
      if (outcome === "taken") this.pause.reset();
      if (failure?.cause === "not-found" && !wasMissed) this.listingOf(lmsCourse).backoff.reset();
    }
    queue.replace(queued.sub, this.cellNow(queue.column, queued));
  }

  /** There is none once the student has left, or the column has changed. */
  private cellNow(column: Column, { sub, person: { id } }: Cell): Cell | undefined {
    const { live, store, statuses } = this.needs;
    const assignment = live.course.assignments.get(assignmentKeyOf(column));
    const person = live.course.people.get(id);
    if (store.lms.columns.get(column.id) !== column || !assignment || person?.role !== "student")
      return undefined;
    const cells = cellsOf(this.needs, column, [statuses.of({ assignment, person })]);
    return cells.find((each) => each.sub === sub);
  }

  private heedRateLimit(error: LmsError): void {
    if (error.retryAfterMs !== undefined || failureOf(error).cause === "rate-limit")
      this.pause.extend(this.needs.now(), error.retryAfterMs);
  }
}
