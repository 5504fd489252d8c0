import { setTimeout as sleep } from "node:timers/promises";
import type { Backend } from "../backends/backend.ts";
import type { Report } from "../model/report.ts";
import type { Store } from "../store/open-store.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { GraderError, messageOf } from "../support/errors.ts";
import type { LiveCourse, Served } from "./live/live-course.ts";

const firstRetryMs = 10_000;
const lookForBackendEveryMs = 500;
const longestRetryMs = 60 * 60 * 1000;

export const outageNotice = "Nothing can be graded just now.";

interface Job {
  submission: StoredSubmission;
  done: Promise<Report>;
  start(): void;
}

/**
 * Decides what is graded next. It keeps no list on disk: what is pending follows from which
 * submissions have no result yet, so a restart loses nothing.
 */
export class Grading {
  private readonly jobs = new Map<number, Job>();
  private readonly waiting = { urgent: new Set<Job>(), background: new Set<Job>() };
  private readonly failures = new Map<number, number>();
  /** Submissions that wait for Redis or a worker to come back. */
  private readonly postponed = new Map<number, StoredSubmission>();
  private running = 0;
  isStopped = false;

  constructor(
    private readonly live: LiveCourse,
    private readonly store: Store,
    private readonly backend: Backend,
    private readonly log: (message: string) => void,
  ) {}

  /** The staff report, for someone who is waiting. An earlier grader error is tried again. */
  async reportOf(submission: StoredSubmission): Promise<Report> {
    const version = this.live.current(submission.assignment)?.version.digest ?? "";
    const stored = this.store.results.reportOf(submission, version);
    return stored && stored.status !== "error" ? stored : this.enqueue(submission, "urgent").done;
  }

  /**
   * The staff report under the assignment as its files are at the end of the wait. A grader error
   * stands: it is retried by the clock, and not on every look.
   */
  async currentReportOf(submission: StoredSubmission): Promise<{ served: Served; report: Report }> {
    const require = (): Promise<Served> => this.live.require(this.live.find(submission.assignment));
    for (let served = await require(); ; ) {
      const { version } = served;
      const stored = this.store.results.reportOf(submission, version.digest);
      if (stored) return { served, report: stored };
      const report = await this.reportOf(submission);
      served = await require();
      if (served.version === version) return { served, report };
    }
  }

  /** Sees to it that this submission gets a result, when nobody is waiting for another. */
  gradeLater(submission: StoredSubmission): void {
    const version = this.live.current(submission.assignment)?.version;
    const status = version && this.store.results.totalsOf(submission, version.digest)?.status;
    if (version && (status ?? "error") === "error") this.enqueue(submission, "background");
  }

  stop(): void {
    this.isStopped = true;
  }

  private enqueue(submission: StoredSubmission, lane: "urgent" | "background"): Job {
    let job = this.jobs.get(submission.id);
    if (!job) {
      job = this.newJob(submission);
      this.jobs.set(submission.id, job);
      this.waiting[lane].add(job);
    } else if (lane === "urgent" && this.waiting.background.delete(job)) {
      this.waiting.urgent.add(job);
    }
    this.startWaiting();
    return job;
  }

  private newJob(submission: StoredSubmission): Job {
    let start = (): void => {};
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    const done = turn
      .then(() => this.grade(submission))
      .finally(() => {
        this.jobs.delete(submission.id);
        this.running--;
        // Requests get their turn between jobs that are answered from kept verdicts.
        setImmediate(() => this.startWaiting());
      });
    done.then(
      ({ cases, unreadable }) => {
        // The same bytes will be no more readable next time.
        const failed = unreadable ? undefined : cases.find(({ status }) => status === "error");
        this.afterTry(submission, failed?.message);
      },
      (error: unknown) => this.afterTry(submission, messageOf(error)),
    );
    return { submission, done, start };
  }

  private startWaiting(): void {
    for (const lane of [this.waiting.urgent, this.waiting.background]) {
      for (const job of lane) {
        const capacity = this.live.current(job.submission.assignment)?.version.grader.capacity ?? 1;
        if (this.isStopped || this.running >= capacity) return;
        lane.delete(job);
        this.running++;
        job.start();
      }
    }
  }

  private async grade(submission: StoredSubmission): Promise<Report> {
    for (;;) {
      const version = this.live.current(submission.assignment)?.version;
      if (!version) throw new GraderError("The assignment is not in the course.");
      const report = await version.grade(this.store.submissions.content(submission));
      const outage =
        report.status === "error" && !report.unreadable ? await this.outage() : undefined;
      if (this.isStopped) throw new GraderError("The server is stopping.");
      // The assignment may have changed meanwhile, and only its current version counts.
      const isCurrent = (): boolean =>
        version === this.live.current(submission.assignment)?.version;
      if (!isCurrent()) continue;
      if (outage) {
        this.postpone(submission);
        return { ...report, notices: [...report.notices, outage] };
      }
      // On a full disk the job keeps its place, so the rest of the queue waits too.
      await this.store.disk.whenRoom(() => {
        if (isCurrent()) this.store.results.save(submission, version.digest, report);
      });
      if (isCurrent()) return report;
    }
  }

  private outage(): Promise<string | undefined> {
    return this.backend.requireReady().then(
      () => undefined,
      (error: unknown) => `${outageNotice} ${messageOf(error)}`,
    );
  }

  // An outage says nothing about the submission, so it stays pending, and is not put off for longer.
  private postpone(submission: StoredSubmission): void {
    if (this.postponed.size === 0) void this.resumeAfterOutage();
    this.postponed.set(submission.id, submission);
  }

  private async resumeAfterOutage(): Promise<void> {
    do await sleep(lookForBackendEveryMs, undefined, { ref: false });
    while (!this.isStopped && (await this.outage()));
    const postponed = [...this.postponed.values()];
    this.postponed.clear();
    if (!this.isStopped) for (const submission of postponed) this.gradeLater(submission);
  }

  private afterTry(submission: StoredSubmission, error: string | undefined): void {
    const failures = this.failures.get(submission.id) ?? 0;
    this.failures.delete(submission.id);
    if (error === undefined || this.isStopped || this.postponed.has(submission.id)) return;
    this.log(`${submission.assignment} of ${submission.person} could not be graded: ${error}`);
    this.failures.set(submission.id, failures + 1);
    const delay = Math.min(firstRetryMs * 2 ** failures, longestRetryMs);
    // A later try has a timer of its own.
    const retry = (): void => {
      if (!this.isStopped && this.failures.get(submission.id) === failures + 1)
        this.gradeLater(submission);
    };
    setTimeout(retry, delay).unref();
  }
}
