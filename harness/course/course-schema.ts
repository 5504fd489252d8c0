import type * as z from "zod";
import {
  choice,
  dictionary,
  either,
  format,
  integer,
  key,
  list,
  mapping,
  name,
  scalar,
  size,
} from "../yaml/forms.ts";

const percent = scalar("Write a number from 0 to 100.", { type: ["number", "string"] }, (value) => {
  const number = /^\d+(\.\d+)?%?$/.test(value) ? Number.parseFloat(value) : Number.NaN;
  return number <= 100 ? number : undefined;
});

const graceUnits: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };
const longestGrace = 7 * 24 * 3_600_000;

const grace = scalar(
  "Write a time with its unit, up to a week: 30s, 10m or 2h.",
  { type: ["string", "number"] },
  (value) => {
    const form = /^(\d+(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)$/;
    const [, digits, unit = ""] = form.exec(value === "0" ? "0s" : value.toLowerCase()) ?? [];
    const ms = Math.round(Number(digits) * (graceUnits[unit.charAt(0)] ?? 0));
    return ms <= longestGrace ? ms : undefined;
  },
);

const late = mapping({
  percentPerDay: key(percent, "Subtracted from the score for each day begun. Default: 0."),
  maxDays: key(integer(0, 1000), "Work that is later than this is stored, and does not count."),
  grace: key(grace, "How far the deadline may be missed at no cost: 10m. Default: 0."),
  freeDays: key(
    integer(0, 1000),
    "Late days that cost nothing. In the course: each student's budget. In an assignment: the most that it can use.",
  ),
});

const assignment = mapping({
  path: name.describe("The assignment's folder or YAML file, relative to this file."),
  opens: key(name, "Students see nothing of it before this time: 2027-10-13 08:00."),
  due: key(name, "The deadline in the course's time zone: 2027-10-27 23:59."),
  late: key(late, "The late policy. Default: the course's."),
  extensions: key(dictionary(name), "Other deadlines, by student id."),
  counts: key(choice("latest", "best"), "Which submission is the grade. Default: latest."),
  teams: key(name, "A CSV file with the columns id and team."),
  pretest: key(choice("open", "closed"), "Whether students may pre-test. Default: closed."),
  pretestLimit: key(integer(1, 100_000), "Pre-tests for a student in any 24 hours. Default: any."),
  scores: key(choice("held", "released"), "Whether students see their scores. Default: held."),
  overrides: key(name, "A file of adjustments, as for `casegrade grade --overrides`."),
  gradebook: key(name, "A sheet from the LMS, which the gradebook download fills in."),
  column: key(name, "That sheet's column."),
  fitScores: key(choice("scale", "cap"), "Fits that sheet's scores to its own maximum."),
});

const platform = mapping({
  issuer: name.describe("The LMS's issuer, or platform id, exactly as it writes it."),
  clientId: name.describe("The id that the LMS gave to casegrade."),
  deployment: name.describe("The deployment id."),
  authUrl: name.describe("The LMS's authorization address."),
  tokenUrl: name.describe("Its address for access tokens."),
  keysUrl: name.describe("The address of its public keys."),
});

const lti = mapping({
  contexts: key(
    either("Write the LMS's id of this course, or a list of them.", name, list(name)),
    "The LMS's ids of this course. A launch from any other is refused.",
  ),
  platforms: key(list(platform), "Registrations made by hand. Others are made through the LMS."),
});

export const courseSchema = mapping({
  format: key(format, "The version of this file's format. Default: 1."),
  name: key(name, "The course's name. Default: the folder's name."),
  timezone: key(name, "An IANA name such as Europe/Berlin. Needed where there is a deadline."),
  roster: key(name, "A CSV file with the columns id, name and role. Needed without `lti`."),
  url: key(name, "The address at which people reach the server. Needed for `lti`."),
  lti: key(lti, "Sign-in, roster and grades through an LMS, with LTI 1.3."),
  late: key(late, "The late policy. Default: late work is marked, and costs nothing."),
  limits: key(
    mapping({
      upload: key(size, "The size of one submission, up to 256MB. Default: 64MB."),
      files: key(integer(1, 20_000), "The files in one submission. Default: 2000."),
      storage: key(size, "The size of all of one person's submissions. Default: 2GB."),
      requestsPerMinute: key(integer(1, 1_000_000), "For each person. Default: 300."),
    }),
    "What the server refuses.",
  ),
  assignments: dictionary(assignment).describe("The assignments, by the name that students type."),
}).meta({ anyOf: [{ required: ["roster"] }, { required: ["lti", "url"] }] });

export type WrittenCourse = z.output<typeof courseSchema>;
export type WrittenCourseAssignment = z.output<typeof assignment>;
