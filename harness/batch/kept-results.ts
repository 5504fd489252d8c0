import type { AssignmentGrader } from "../backends/backend.ts";
import { assembleReport } from "../grade/assemble-report.ts";
import { gatedVerdicts } from "../grade/gates.ts";
import { type Case, casesOf, presetsOf } from "../model/assignment.ts";
import type { Isolation } from "../model/execution.ts";
import type { BuiltProgram, Report, Verdict } from "../model/report.ts";
import type { Submission } from "../model/submission.ts";
import { digestOfPrepared, prepareFiles } from "../prepare/prepare-files.ts";
import type { ResultStore } from "../store/results.ts";
import { matcherFor } from "../submission/patterns.ts";
import { readChecked, withChecksum } from "../support/checksum.ts";
import { byCodeUnits } from "../support/collections.ts";
import { hintOf, messageOf, UsageError } from "../support/errors.ts";
import { taskDigests } from "./task-digests.ts";

interface Kept {
  /** By the digest of the task. */
  verdicts: Record<string, Verdict>;
  programs: BuiltProgram[];
  /** The weakest under which any of the verdicts was found. */
  isolation: Isolation;
  /** The digests of the machines on which they were found. */
  machines: string[];
}

export interface Graded {
  report: Report;
  /** Whether anything had to be run. */
  ran: boolean;
}

/** Grades by running only the cases whose verdict for this very submission is not known yet. */
export class KeptResults {
  private readonly digests: Map<Case, string>;
  private readonly isEntry: (path: string) => boolean;

  constructor(
    private readonly grader: AssignmentGrader,
    private readonly store: ResultStore,
  ) {
    this.digests = taskDigests(grader);
    this.isEntry = matcherFor(presetsOf(casesOf(grader.assignment)).flatMap(({ entry }) => entry));
  }

  async grade(submission: Submission): Promise<Graded> {
    const { assignment } = this.grader;
    const prepared = prepareFiles(assignment, submission);
    const key = digestOfPrepared(prepared);
    const kept = await this.stillGood(key);
    const verdicts = new Map<Case, Verdict>();
    for (const [each, digest] of this.digests) {
      const verdict = kept?.verdicts[digest];
      if (verdict) verdicts.set(each, verdict);
    }
    const reused = verdicts.size > 0 ? kept : undefined;
    let programs = reused?.programs.filter(({ entry }) => this.isEntry(entry)) ?? [];
    let isolation = reused?.isolation;
    const gated = gatedVerdicts(verdicts, assignment);
    const open = [...this.digests.keys()].filter((each) => !verdicts.has(each) && !gated.has(each));
    if (open.length > 0) {
      const fresh = await this.grader.judge(submission, open, prepared).catch((error: unknown) => ({
        verdicts: allErrors(open, messageOf(error), hintOf(error)),
        programs: [],
        isolation,
        machine: undefined,
      }));
      if (isolation !== "none") isolation = fresh.isolation;
      for (const [each, verdict] of fresh.verdicts) verdicts.set(each, verdict);
      const byEntry = new Map([...programs, ...fresh.programs].map((each) => [each.entry, each]));
      programs = [...byEntry.values()].sort((a, b) => byCodeUnits(a.entry, b.entry));
      if (isolation && fresh.machine) {
        const machines = [...new Set([...(reused?.machines ?? []), fresh.machine])];
        this.keep(key, verdicts, { programs, isolation, machines });
      }
    }
    const judgement = { verdicts, programs, notices: prepared.notices };
    const report = assembleReport(assignment, judgement, isolation ?? this.grader.isolation);
    return { report, ran: open.length > 0 };
  }

  /** `grade`, for work that may turn out to be unreadable. */
  gradeOnceRead(reading: Promise<Submission>): Promise<Graded> {
    return reading.then(
      (submission) => this.grade(submission),
      (error: unknown) => ({ report: this.unreadable(error), ran: true }),
    );
  }

  /** The report for work that could not be read: no score, and above all no zero. */
  unreadable(error: unknown): Report {
    const { assignment, isolation } = this.grader;
    const message = `The submission could not be read: ${messageOf(error)}`;
    const verdicts = allErrors(casesOf(assignment), message, hintOf(error));
    const assembled = assembleReport(
      assignment,
      { verdicts, programs: [], notices: [] },
      isolation,
    );
    // Work that is only marked by hand has no case to say so.
    const report: Report = { ...assembled, status: "error", score: null };
    if (!(error instanceof UsageError)) return { ...report, notices: [message] };
    const cases = report.cases.map((each) => ({ ...each, publicCause: true }));
    return { ...report, cases, unreadable: { message, hint: error.hint } };
  }

  private async stillGood(key: string): Promise<Kept | undefined> {
    const kept = readChecked<Kept>(key, this.store.get(key));
    const current = kept ? await this.grader.machines() : [];
    return kept?.machines.every((machine) => current.includes(machine)) ? kept : undefined;
  }

  // The grader's own errors are left out, so that they are always tried again. So are the cases
  // behind a gate: their digests say nothing of the gate, which may change.
  private keep(key: string, verdicts: Map<Case, Verdict>, rest: Omit<Kept, "verdicts">): void {
    const sound = [...verdicts].filter(
      ([, { status, kind }]) => status !== "error" && kind !== "requires",
    );
    const byDigest = Object.fromEntries(
      sound.map(([each, verdict]) => [this.digests.get(each), verdict]),
    );
    const kept: Kept = { ...rest, verdicts: byDigest };
    if (sound.length > 0) this.store.set(key, withChecksum(key, kept));
  }
}

function allErrors(cases: readonly Case[], message: string, hint?: string): Map<Case, Verdict> {
  return new Map(cases.map((each) => [each, { status: "error", message, hint }]));
}
