// The class of an assignment is the roster's students. What staff submit is a trial, and left out.
import type { Student } from "../../model/class.ts";
import type { CourseAssignment } from "../../model/course.ts";
import type { Report } from "../../model/report.ts";
import type { Served } from "../live/live-course.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import {
  finalReport,
  reportWithoutWork,
  type StudentStatus,
  studentStatusOf,
} from "../student-status.ts";

export async function* classStatuses(
  services: Services,
  assignment: CourseAssignment,
): AsyncGenerator<StudentStatus> {
  for await (const person of paced(services.live.course.people.values())) {
    if (person.role === "student") yield studentStatusOf(services, { assignment, person });
  }
}

/** The staff report with every adjustment. There is none while it is pending, or without work or an override. */
export function reportSoFar(
  { store, grading }: Services,
  served: Served,
  student: StudentStatus,
): Report | undefined {
  if (!student.counted) return reportWithoutWork(served, student);
  const report = store.results.reportOf(student.counted.id, served.version.digest);
  // A result that turned out to be damaged is in no queue yet.
  if (!report) grading.gradeLater(student.counted);
  return report && finalReport(report, served, student);
}

export function studentOf({ person: { id, name }, daysLate }: StudentStatus): Student {
  return { id, name, aliases: [], late: daysLate > 0 };
}
