import type { Place } from "../support/errors.ts";
import type { ScoreFit } from "./class.ts";

/** A checked course.yaml, with its roster. Times are milliseconds since 1970. */
export interface Course {
  name: string;
  timezone: string;
  /** The server's public origin, such as "https://grader.example.edu". There is one with `lti`. */
  url?: string;
  lti?: LtiSettings;
  /** The roster file's people, and those from the LMS. */
  people: ReadonlyMap<string, Person>;
  /** The roster file's alone. */
  roster: ReadonlyMap<string, Person>;
  /** By name in lower case. */
  assignments: ReadonlyMap<string, CourseAssignment>;
  limits: CourseLimits;
  /** Each student's budget of late days that cost nothing. */
  freeDays: number;
  /** Absolute paths of course.yaml, the roster and the files of teams. */
  files: string[];
  /** What looks like a mistake in those files, and does not stop the course. */
  notices: string[];
}

export interface LtiSettings {
  /** The LMS's ids of this course. */
  contexts: readonly string[];
  /** Those in course.yaml. Others are registered through the LMS. */
  platforms: readonly Platform[];
}

/** One installation of casegrade in an LMS. */
export interface Platform {
  issuer: string;
  clientId: string;
  deployment: string;
  authUrl: string;
  tokenUrl: string;
  keysUrl: string;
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
  /** The first moment at which students see it. */
  opens?: number;
  /** The last moment that is on time. */
  due?: number;
  extensions: ReadonlyMap<string, { due: number; place: Place }>;
  late: LatePolicy;
  counts: "latest" | "best";
  teams: Teams;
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
  /** Milliseconds by which the deadline, and the end of each late day, may be missed. */
  grace: number;
  /** The most of a student's free days that this assignment can use. */
  freeDays: number;
}

export interface Teams {
  byKey: ReadonlyMap<string, Team>;
  /** By the student's id. Anyone else works alone. */
  byMember: ReadonlyMap<string, Team>;
}

export interface Team {
  name: string;
  /** The name in one spelling, under which its submissions are stored. */
  key: string;
  /** Its students who are on the roster. */
  members: readonly Person[];
}

export interface CourseLimits {
  /** Bytes in one submission. */
  upload: number;
  files: number;
  /** Bytes in all of one person's submissions. */
  storage: number;
  requestsPerMinute: number;
}
