import type { CourseAssignment } from "../../../model/course.ts";
import { ifRoom } from "../../../store/disk-space.ts";
import { assignmentKeyOf, type Column } from "../../../store/lms/columns.ts";
import { keyOfLmsCourse, type LmsCourse } from "../../../store/lms/courses.ts";
import type { Cause, Delivery } from "../../../store/lms/deliveries.ts";
import { getOrMake } from "../../../support/collections.ts";
import { oneAtATime, settledWithin } from "../../../support/concurrency.ts";
import { messageOf } from "../../../support/errors.ts";
import { paced } from "../../paced.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { cellsOf, isReleased } from "./cells.ts";
import { ColumnQueue } from "./column-queue.ts";
import { learnFromLaunch } from "./find-columns.ts";
import type { Needs } from "./needs.ts";
import { type Destination, Sender } from "./sender.ts";

/** A column that is in the LMS, and is for an assignment of the course. */
export interface ColumnInUse {
  lmsCourse: LmsCourse;
  column: Column;
  assignment: CourseAssignment;
}

const lookEveryMs = 500;
const nobody: readonly StudentStatus[] = [];

/** Keeps the LMS's columns in step with the final grades. */
export class GradeReturn {
  private readonly senders = new Map<string, Sender>();
  private readonly queues = new Map<number, ColumnQueue>();
  /** The class from which each queue was filled. It is the same array until a status changes. */
  private readonly filledFrom = new WeakMap<ColumnQueue, readonly StudentStatus[]>();
  private readonly look = oneAtATime(() => this.fillQueues());
  private released = "";
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly needs: Needs) {
    needs.lti.onLaunch((launch) => {
      const { lmsCourse, person } = launch;
      if (person.role === "staff") this.listSoon(lmsCourse);
      ifRoom(() => learnFromLaunch(needs, launch));
    });
  }

  start(): void {
    let lastProblem = "";
    const report = (error: unknown): void => {
      if (messageOf(error) !== lastProblem)
        this.needs.log(`While looking for grades to send: ${messageOf(error)}`);
      lastProblem = messageOf(error);
    };
    const tick = async (): Promise<void> => {
      // After an edit to a large course, the look takes seconds. Grades that are queued go on.
      await settledWithin(this.look().catch(report), lookEveryMs);
      for (const sender of this.senders.values()) void sender.run();
    };
    this.timer = setInterval(tick, lookEveryMs);
  }

  /** After `Lti.close`, which ends the calls that are under way. */
  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.look();
  }

  /** Does at once what the timer would, and waits until nothing more is due. */
  async catchUp(): Promise<void> {
    await this.look();
    await Promise.all([...this.senders.values()].map((sender) => sender.run()));
  }

  columnsInUse(lmsCourses = this.needs.lti.courses()): ColumnInUse[] {
    const { live, store } = this.needs;
    const byKey = new Map(lmsCourses.map((each) => [keyOfLmsCourse(each), each]));
    return store.lms.columns.all().flatMap((column) => {
      const lmsCourse = byKey.get(column.lmsCourse);
      const assignment = live.course.assignments.get(assignmentKeyOf(column));
      return lmsCourse && assignment && !column.isGone ? { lmsCourse, column, assignment } : [];
    });
  }

  /** Ends every wait, except one that the LMS has asked for. */
  tryAgain(): void {
    for (const lmsCourse of this.needs.lti.courses()) this.listSoon(lmsCourse);
    for (const queue of this.queues.values()) queue.tryAllAgain();
  }

  /** Also the grades that the LMS has taken before. */
  sendAgain(columns: readonly Column[]): void {
    this.needs.store.lms.columns.save(columns.map((each) => ({ ...each, round: each.round + 1 })));
    this.tryAgain();
  }

  /** Staff have dealt with the outdated grades in the LMS. Even the same grade is then sent anew. */
  async forgetOutdated({ column, assignment }: ColumnInUse): Promise<void> {
    const cells = cellsOf(this.needs, column, await this.needs.statuses.ofClass(assignment));
    const forgotten = cells.flatMap(({ state, sub, delivery }): [string, Delivery][] =>
      state === "outdated" && delivery
        ? [[sub, { ...delivery, isTaken: false, inLms: undefined }]]
        : [],
    );
    this.needs.store.lms.deliveries.save(column.id, forgotten);
  }

  /** For the grades that failed for this cause, or are untried. There is none if they are due now. */
  nextTry({ lmsCourse, column }: ColumnInUse, cause?: Cause): number | undefined {
    const now = this.needs.now();
    const ends = [
      this.senderOf(lmsCourse).pause.endOf(now),
      ...(this.queues.get(column.id)?.endsOfWaits(cause, now) ?? []),
    ].filter((each) => each !== undefined);
    return ends.length > 0 ? Math.max(...ends) : undefined;
  }

  /** Why the course's columns could not be listed, the last time. */
  listingProblem(lmsCourse: LmsCourse): string | undefined {
    return this.senderOf(lmsCourse).listingOf(lmsCourse).problem;
  }

  private async fillQueues(): Promise<void> {
    const { lti, statuses, now } = this.needs;
    if (lti.stopped.aborted) return;
    const lmsCourses = lti.courses();
    this.listAfterRelease(lmsCourses);
    const destinations = new Map<LmsCourse, Destination>(
      lmsCourses.map((lmsCourse) => [lmsCourse, { lmsCourse, queues: [] }]),
    );
    for await (const { lmsCourse, column, assignment } of paced(this.columnsInUse(lmsCourses))) {
      if (lti.stopped.aborted) return;
      const students = isReleased(assignment, now()) ? await statuses.ofClass(assignment) : nobody;
      const queue = getOrMake(this.queues, column.id, () => new ColumnQueue(column));
      destinations.get(lmsCourse)?.queues.push(queue);
      if (queue.column === column && this.filledFrom.get(queue) === students) continue;
      queue.refill(column, cellsOf(this.needs, column, students));
      this.filledFrom.set(queue, students);
    }
    for (const sender of this.senders.values()) sender.destinations = [];
    for (const each of destinations.values()) this.senderOf(each.lmsCourse).destinations.push(each);
  }

  // The column for an assignment is often made just before its scores are released.
  private listAfterRelease(lmsCourses: readonly LmsCourse[]): void {
    const { live, now } = this.needs;
    const released = [...live.course.assignments.values()]
      .flatMap((each) => (isReleased(each, now()) ? each.key : []))
      .join();
    if (released !== this.released) for (const each of lmsCourses) this.listSoon(each);
    this.released = released;
  }

  private listSoon(lmsCourse: LmsCourse): void {
    this.senderOf(lmsCourse).listingOf(lmsCourse).backoff.reset();
  }

  private senderOf({ issuer, clientId }: LmsCourse): Sender {
    const key = JSON.stringify([issuer, clientId]);
    return getOrMake(this.senders, key, () => new Sender(this.needs));
  }
}
