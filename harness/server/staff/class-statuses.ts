import type { Student } from "../../model/class.ts";
import type { CourseAssignment } from "../../model/course.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";

export async function* classStatuses(
  services: Services,
  assignment: CourseAssignment,
): AsyncGenerator<StudentStatus> {
  yield* paced(await services.statuses.ofClass(assignment));
}

export function studentOf({ person: { id, name }, daysLate }: StudentStatus): Student {
  return { id, name, aliases: [], late: daysLate > 0 };
}
