import type { CourseAssignment, Person } from "../model/course.ts";
import type { Pretest } from "../model/course-api.ts";
import type { Report } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { ifRoom } from "../store/disk-space.ts";
import type { StoredSubmission } from "../store/submissions.ts";
import { settledWithin } from "../support/concurrency.ts";
import { messageOf } from "../support/errors.ts";
import { count } from "../support/text.ts";
import { isoTime, readableTime } from "./deadlines.ts";
import { outageNotice } from "./grading.ts";
import { assignmentsFor } from "./opening.ts";
import { isStillAllowed, noWiderThan, withoutResults } from "./pretest-view.ts";
import { Refusal } from "./refusal.ts";
import type { Services } from "./services.ts";
import type { Participant } from "./status/student-status.ts";
import { findSubmission, nothingSubmitted } from "./submitting.ts";

const windowMs = 24 * 60 * 60 * 1000;

interface Run {
  id: number;
  submission: StoredSubmission;
}

/**
 * Starts a pre-test of the most recent submission, or gives the one that is running for it. Staff
 * may while it is closed, and without limit. `lastSeen` is the last pre-test that the asker knew
 * of: a later one is the answer to their first click, which can finish before their second.
 */
export async function startPretest(
  services: Services,
  participant: Participant,
  lastSeen = Infinity,
): Promise<Pretest> {
  const { live, store, backend, statuses } = services;
  const begun = (): Run | undefined => {
    const { submissions } = statuses.of(participant);
    const [submission, run] = [submissions.at(-1), store.pretests.latest(submissions)];
    const isSame = run && run.submission === submission?.id && (run.isRunning || run.id > lastSeen);
    if (isSame) return { id: run.id, submission };
    const refusal = pretestRefusal(services, participant);
    if (refusal) throw refusal;
    return undefined;
  };
  const add = (): Run => {
    const submission = findSubmission(services, participant, "latest");
    const { submissions } = statuses.of(participant);
    return { id: store.pretests.add(submission, submissions, services.now()), submission };
  };
  let run = begun();
  if (!run) {
    await live.require(participant.assignment);
    await backend.requireReady().catch((error: unknown) => {
      throw new Refusal(503, `${outageNotice} ${messageOf(error)}`, "This did not use up a run.");
    });
    // Nothing is awaited between counting the runs and adding one, so no two requests share the last.
    run = begun() ?? add();
  }
  // Grading has logged a failure, and whoever asks for this pre-test tries again and hears of it.
  finish(services, run).catch(() => {});
  return describe(services, run, participant.person, null);
}

/** Why this person cannot pre-test just now, if they cannot. */
export function pretestRefusal(services: Services, participant: Participant): Refusal | undefined {
  const { assignment, person } = participant;
  const { name, pretestLimit = 0 } = assignment;
  const hint = "You can submit all the same.";
  if (!isOpenTo(person, assignment))
    return new Refusal(403, `The pre-tester for ${name} is not open yet.`, hint);
  const { submissions, team } = services.statuses.of(participant);
  if (submissions.length === 0) return nothingSubmitted(assignment);
  if (runsLeft(services, participant) !== 0) return undefined;
  const freed = (recentRuns(services, participant).at(-pretestLimit) ?? 0) + windowMs;
  // Rounded up, so that the minute named is not too early.
  const next = readableTime(Math.ceil(freed / 60_000) * 60_000, services.live.course.timezone);
  const limit = `${count(pretestLimit, "pre-test")} in 24 hours`;
  return new Refusal(
    429,
    `${team ? "Your team has" : "You have"} used up the limit of ${limit} for ${name}, until ${next}.`,
    hint,
  );
}

/** A pre-test of the person's own work, or their team's. It waits up to `waitMs` for the report. */
export async function awaitPretest(
  services: Services,
  id: number,
  person: Person,
  waitMs: number,
): Promise<Pretest> {
  const { store } = services;
  const pretest = Number.isSafeInteger(id) ? store.pretests.get(id) : undefined;
  const submission = pretest && store.submissions.get(pretest.submission);
  if (!submission || !isOwn(services, person, submission))
    throw new Refusal(404, "You have no such pre-test.");
  const report = await settledWithin(shownReport(services, { id, submission }, person), waitMs);
  return describe(services, { id, submission }, person, report ?? null);
}

/** Takes up the pre-tests that were under way when the server last stopped. */
export function resumePretests(services: Services): void {
  for (const { id, submission } of services.store.pretests.unfinished()) {
    const stored = services.store.submissions.get(submission);
    if (stored) finish(services, { id, submission: stored }).catch(() => {});
  }
}

export function runsLeft(services: Services, participant: Participant): number | null {
  const { pretestLimit } = participant.assignment;
  if (pretestLimit === undefined || participant.person.role === "staff") return null;
  return Math.max(0, pretestLimit - recentRuns(services, participant).length);
}

// Staff may have hidden something since it was stored. Then the view is made again, from kept verdicts.
async function shownReport(services: Services, run: Run, person: Person): Promise<Report> {
  const { live, store, grading } = services;
  const { id, submission } = run;
  const stored = store.pretests.get(id)?.report ?? (await finish(services, run));
  if (stored.status === "error") return withoutResults(stored);
  const { version } = await live.require(live.find(submission.assignment));
  if (isStillAllowed(stored, version.assignment)) return stored;
  const { report } = await grading.currentReportOf(submission);
  const isOpen = isOpenTo(person, live.find(submission.assignment));
  const view = studentView(isOpen ? report : noWiderThan(stored, report));
  return view.status === "error" ? withoutResults(view) : view;
}

// It may be called any number of times for one pre-test: they all wait for the same grading.
async function finish({ store, grading }: Services, { id, submission }: Run): Promise<Report> {
  const view = studentView(await grading.reportOf(submission));
  const stored = store.pretests.get(id)?.report;
  if (!stored) ifRoom(() => store.pretests.finish(id, view));
  return stored ?? view;
}

function isOwn(services: Services, person: Person, submission: StoredSubmission): boolean {
  const assignment = assignmentsFor(services, person).find(
    ({ key }) => key === submission.assignment,
  );
  const own = assignment ? services.statuses.of({ assignment, person }).submissions : [];
  return own.some(({ id }) => id === submission.id);
}

function isOpenTo({ role }: Person, { pretest }: CourseAssignment): boolean {
  return pretest === "open" || role === "staff";
}

// A run whose time is far ahead had a wrong clock, and nobody knows how long ago it was.
function recentRuns({ store, statuses, now }: Services, participant: Participant): number[] {
  return store.pretests
    .timesAfter(now() - windowMs, statuses.of(participant).submissions)
    .filter((time) => time < now() + windowMs);
}

function describe(services: Services, run: Run, person: Person, report: Report | null): Pretest {
  const { id, submission } = run;
  const assignment = services.live.find(submission.assignment);
  return {
    id,
    assignment: assignment.name,
    timestamp: isoTime(submission.time, services.live.course.timezone),
    report,
    runsLeft: runsLeft(services, { assignment, person }),
    isOutdated:
      services.statuses.of({ assignment, person }).submissions.at(-1)?.id !== submission.id,
  };
}
