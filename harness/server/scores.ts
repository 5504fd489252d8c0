import type { Person } from "../model/course.ts";
import type { OwnAssignment, Profile, Score } from "../model/course-api.ts";
import { isUnmarked } from "../model/marks.ts";
import type { Report, Totals } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { isoTime } from "./deadlines.ts";
import { studentMarks } from "./marking/student-marks.ts";
import { assignmentsFor } from "./opening.ts";
import { reportSoFar, settledStatus } from "./pending-work.ts";
import type { Services } from "./services.ts";
import { finalReport, type Participant, type StudentStatus } from "./status/student-status.ts";
import { knownToCount, whyItCounts } from "./status/wording.ts";

export function profileOf(services: Services, person: Person): Profile {
  const { live, statuses } = services;
  const { name: course, timezone, limits, freeDays: budget } = live.course;
  const assignments = assignmentsFor(services, person).map((assignment): OwnAssignment => {
    const { deadline, team } = statuses.shownTo({ assignment, person });
    const { name, pretest, scores, counts } = assignment;
    const due = deadline.due === undefined ? null : isoTime(deadline.due, timezone);
    const own = team && { name: team.name, members: team.members.map((each) => each.name) };
    return { name, due, pretest, scores, counts, team: own };
  });
  const { least, most } = statuses.freeDaysLeft(person, "student");
  const freeDays = budget > 0 ? { budget, left: least, mostLeft: most } : undefined;
  const { id, name, role } = person;
  return { id, name, role, course, assignments, limits, freeDays };
}

/** It waits up to `waitMs` for a released score that is still being found. */
export async function scoreOf(
  services: Services,
  participant: Participant,
  waitMs: number,
): Promise<Score> {
  const { live, statuses, store } = services;
  const { assignment } = participant;
  const hasFailed =
    assignment.scores === "released" &&
    (await settledStatus(services, participant, waitMs).then(
      () => false,
      () => true,
    ));
  const student = statuses.of(participant);
  const work = student.assignment.scores === "held" ? statuses.shownTo(participant) : student;
  const named = knownToCount(work) ?? work.submissions.at(-1);
  const without = (status: Score["status"]): Score => ({
    assignment: assignment.name,
    status,
    score: null,
    maxScore: null,
    timestamp: named ? isoTime(named.time, live.course.timezone) : null,
    daysLate: named ? work.deadline.daysLate(named.time) : 0,
    whichCounts: whyItCounts(work),
    report: null,
    marks: studentMarks(services, student),
  });
  if (student.assignment.scores === "held") return without("held");
  if (student.outcome === "not-submitted") return without("not-submitted");
  const served = live.current(assignment.key);
  const report = served && reportSoFar(services, served, student);
  if (!served || !report) return without(hasFailed ? "error" : "pending");
  const view = studentView(report);
  if (report.score === null)
    return { ...without("error"), report: report.unreadable ? view : null };
  if (student.outcome === "unmarked") return { ...without("unmarked"), report: view };
  const { version } = served;
  const result = student.counted && store.results.totalsOf(student.counted, version.digest);
  return {
    ...without("graded"),
    score: report.score,
    maxScore: report.maxScore,
    ...ownSum(result ?? version.blankReport, student, view),
    report: view,
  };
}

// The student's view leaves out hidden cases, so its own sum is not the one that was adjusted.
function ownSum(
  result: Totals,
  { marks, adjustments: all }: StudentStatus,
  { adjustments }: Report,
): Pick<Score, "adjustments" | "scoreBeforeAdjustments"> {
  if (!adjustments) return {};
  const hidden = all.filter((each) => !adjustments.includes(each));
  const before = finalReport(result, { marks, adjustments: hidden });
  return { adjustments, scoreBeforeAdjustments: isUnmarked(before) ? null : before.score };
}
