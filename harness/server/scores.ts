import type { Person } from "../model/course.ts";
import type { Profile, Score } from "../model/course-api.ts";
import type { Report } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { settledWithin } from "../support/concurrency.ts";
import { Deadline, isoTime } from "./deadlines.ts";
import type { Services } from "./services.ts";
import type { Participant } from "./student-status.ts";
import { finalReport, reportWithoutWork, studentStatusOf } from "./student-status.ts";

export function profileOf({ live }: Services, person: Person): Profile {
  const { name: course, timezone, limits } = live.course;
  const assignments = [...live.course.assignments.values()].map((assignment) => {
    const { due } = new Deadline(assignment, person.id, timezone);
    const { name, pretest, scores } = assignment;
    return { name, due: due === undefined ? null : isoTime(due, timezone), pretest, scores };
  });
  return { ...person, course, assignments, limits };
}

/** It waits up to `waitMs` for a released score that is still being found. */
export async function scoreOf(
  services: Services,
  participant: Participant,
  waitMs: number,
): Promise<Score> {
  const student = studentStatusOf(services, participant);
  const { assignment, counted, daysLate } = student;
  const timestamp = counted ? isoTime(counted.time, services.live.course.timezone) : null;
  const without = (status: Score["status"]): Score => ({
    assignment: assignment.name,
    status,
    score: null,
    maxScore: null,
    timestamp,
    daysLate,
    report: null,
  });
  const given = (report: Report): Score => ({
    ...without("graded"),
    score: report.score,
    maxScore: report.maxScore,
    report: studentView(report),
  });
  if (assignment.scores === "held") return without("held");
  if (!counted) {
    const served = await settledWithin(services.live.require(assignment), waitMs).catch(
      () => undefined,
    );
    const report = served && reportWithoutWork(served, student);
    return report ? given(report) : without("not-submitted");
  }
  const graded = await settledWithin(services.grading.currentReportOf(counted), waitMs).catch(
    () => "failed" as const,
  );
  if (graded === "failed") return without("error");
  if (!graded) return without("pending");
  const report = finalReport(graded.report, graded.served, student);
  if (report.score !== null) return given(report);
  return { ...without("error"), report: report.unreadable ? studentView(report) : null };
}
