import type { StudentMarks } from "../../model/course-marks.ts";
import { studentView } from "../../model/student-view.ts";
import { byCodeUnits } from "../../support/collections.ts";
import { isoTime } from "../deadlines.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import {
  markingOf,
  marksInForce,
  otherVersionOf,
  rubricGroupsOf,
  scoredGroups,
} from "./in-force.ts";
import { isOverridden } from "./queue.ts";

/** What a student may see of their marking. */
export function studentMarks(
  { live, store }: Services,
  student: StudentStatus,
): StudentMarks | undefined {
  const { assignment, submissions } = student;
  const served = live.current(assignment.key);
  if (assignment.scores !== "released" || !served) return undefined;
  const rubrics = rubricGroupsOf(served.version.assignment);
  const marking = rubrics.length > 0 ? markingOf(store, student) : undefined;
  if (!marking) return undefined;
  const marks = marksInForce(marking, rubrics);
  const report = { ...served.version.blankReport, groups: scoredGroups(rubrics, marks) };
  const shown = studentView(report).groups.filter(({ status }) => status === "marked");
  if (shown.length === 0) return undefined;
  // A comment belongs to no one group, so it waits for all of them.
  const showsComments =
    shown.some(({ feedback }) => feedback === "full") &&
    rubrics.every(({ name }) => marks.has(name) || isOverridden(student, name));
  const timestampOf = (id: number): string =>
    isoTime(submissions.find((each) => each.id === id)?.time ?? 0, live.course.timezone);
  return {
    timestamp: timestampOf(marking.submission),
    isForOtherVersion: otherVersionOf(marking, student) !== undefined,
    groups: shown,
    comments: (showsComments ? store.marks.commentsOn(submissions) : [])
      .sort(
        (a, b) =>
          b.submission - a.submission ||
          byCodeUnits(a.place?.path ?? "", b.place?.path ?? "") ||
          (a.place?.line ?? 0) - (b.place?.line ?? 0),
      )
      .map(({ submission, place, text }) => ({
        timestamp: timestampOf(submission),
        path: place?.path ?? null,
        line: place?.line ?? null,
        text,
      })),
  };
}
