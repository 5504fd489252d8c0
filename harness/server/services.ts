import type { Backend } from "../backends/backend.ts";
import type { Comparisons } from "../similar/process/comparisons.ts";
import type { Store } from "../store/open-store.ts";
import type { Grading } from "./grading.ts";
import type { LiveCourse } from "./live/live-course.ts";
import type { GradeReturn } from "./lti/grades/grade-return.ts";
import type { Lti } from "./lti/lti.ts";
import type { Rosters } from "./lti/people/rosters.ts";
import type { Statuses } from "./status/statuses.ts";

/** What the server's routes work with. */
export interface Services {
  live: LiveCourse;
  store: Store;
  backend: Backend;
  grading: Grading;
  statuses: Statuses;
  comparisons: Comparisons;
  lti: Lti;
  rosters: Rosters;
  gradeReturn: GradeReturn;
  now(): number;
  log(message: string): void;
}
