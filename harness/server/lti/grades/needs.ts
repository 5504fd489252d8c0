import type { Store } from "../../../store/open-store.ts";
import type { LiveCourse } from "../../live/live-course.ts";
import type { Statuses } from "../../status/statuses.ts";
import type { Lti } from "../lti.ts";

/** The services that the return of grades works with. */
export interface Needs {
  live: LiveCourse;
  store: Store;
  statuses: Statuses;
  lti: Lti;
  now(): number;
  log(message: string): void;
}
