import type { Place } from "../support/errors.ts";
import type { ScoreFit } from "./class.ts";

/** A checked course.yaml, with its roster. Times are milliseconds since 1970. */
export interface Course {
  name: string;
  timezone: string;
  people: ReadonlyMap<string, Person>;
  /** By name in lower case. */
  assignments: ReadonlyMap<string, CourseAssignment>;
  limits: CourseLimits;
  /** Absolute paths of course.yaml and the roster. */
  files: string[];
  /** What looks like a mistake in those files, and does not stop the course. */
  notices: string[];
}

export interface Person {
  id: string;
  name: string;
  role: "student" | "staff";
}

export interface CourseAssignment {
  name: string;
  /** The name in lower case, under which its data is stored. */
  key: string;
  path: string;
  place: Place;
  /** The last moment that is on time. */
  due?: number;
  extensions: ReadonlyMap<string, number>;
  late: LatePolicy;
  pretest: "open" | "closed";
  pretestLimit?: number;
  scores: "held" | "released";
  /** Absolute paths. */
  overrides?: string;
  gradebook?: string;
  column?: string;
  fitScores?: ScoreFit;
}

export interface LatePolicy {
  percentPerDay: number;
  /** Work that is later than this is stored, and does not count. */
  maxDays?: number;
}

export interface CourseLimits {
  /** Bytes in one submission. */
  upload: number;
  files: number;
  /** Bytes in all of one person's submissions. */
  storage: number;
  requestsPerMinute: number;
}
