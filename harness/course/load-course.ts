import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { packageFile } from "../host/package-files.ts";
import { statInputFile } from "../host/read-input-file.ts";
import type {
  Course,
  CourseAssignment,
  CourseLimits,
  LatePolicy,
  Person,
} from "../model/course.ts";
import { idNotices } from "../model/ids.ts";
import { GB, MB } from "../model/limits.ts";
import { getOrMake } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { checkTree } from "../yaml/check-tree.ts";
import { Located } from "../yaml/located.ts";
import { readYamlText } from "../yaml/read-yaml-text.ts";
import { courseSchema, type WrittenCourse, type WrittenCourseAssignment } from "./course-schema.ts";
import { deadlineOf, openingOf } from "./deadline.ts";
import { ltiSettingsOf, serverUrlOf } from "./lti-settings.ts";
import { notOnRoster, readRoster } from "./roster.ts";
import { noTeams, readTeamRows, type TeamRow, teamsOf } from "./teams.ts";
import { checkTimeZone } from "./time-zone.ts";

const defaultLimits: CourseLimits = {
  upload: 64 * MB,
  files: 2000,
  storage: 2 * GB,
  requestsPerMinute: 300,
};

// An upload travels as one JSON text, and a string cannot be much longer than its base64.
const maxUpload = 256 * MB;

/** A course as its files give it. An LMS can add people to those of its roster, and remove some. */
export interface CourseFiles extends Pick<Course, "roster" | "lti" | "files"> {
  withPeople(people: Course["people"]): Course;
}

/** What the assignments of one course.yaml have in common while it is read. */
interface Reading {
  course: WrittenCourse;
  /** By absolute path. */
  teamRows: Map<string, TeamRow[]>;
  notices: string[];
}

type WithoutTeams = Omit<CourseAssignment, "teams"> & { teamsFile?: string };

/** The course with the people of its roster file. */
export function loadCourse(folder: string): Course {
  const files = readCourseFiles(folder);
  return files.withPeople(files.roster);
}

/** Reads and checks a course's folder: course.yaml and its roster, and not yet its assignments. */
export function readCourseFiles(folder: string): CourseFiles {
  const file = join(folder, "course.yaml");
  if (!existsSync(file)) {
    throw new UsageError(`${file} does not exist`, {
      hint: `A course is a folder with a course.yaml, which names a roster and the assignments. Here is one to copy: ${packageFile("cases/course")}`,
    });
  }
  const { data, origin } = checkTree(readYamlText(file), file, courseSchema);
  const written = new Located(data, origin, file);
  const { timezone = "UTC" } = data;
  const notices: string[] = [];
  const zone = written.get("timezone");
  if (zone) checkTimeZone(zone, notices);
  const upload = written.get("limits")?.get("upload");
  if (upload && upload.value > maxUpload)
    throw upload.error("this is too large", "Write 256MB or less.");
  const [url, lti] = [serverUrlOf(written), ltiSettingsOf(written)];
  const writtenRoster = written.get("roster");
  if (!writtenRoster && !lti)
    throw written.error(
      '"roster" is missing',
      "Name a CSV file with the columns id, name and role.",
    );
  const rosterFile = writtenRoster && existingPath(writtenRoster);
  const roster = rosterFile ? readRoster(rosterFile) : new Map<string, Person>();
  const reading: Reading = { course: data, teamRows: new Map(), notices };
  const assignments = new Map<string, WithoutTeams>();
  for (const [name, item] of written.get("assignments")?.entries() ?? []) {
    const assignment = resolveAssignment(name, item, reading);
    if (assignments.has(assignment.key)) {
      throw item.error(`a second assignment is named "${name}"`, "Names match in any letter case.");
    }
    assignments.set(assignment.key, assignment);
  }
  notices.push(...idNotices([...roster.keys()]).map((each) => `${rosterFile}: ${each}`));
  const settings = {
    name: data.name ?? basename(resolve(folder)),
    timezone,
    url,
    lti,
    roster,
    limits: { ...defaultLimits, ...data.limits },
    freeDays: data.late?.freeDays ?? 0,
    files: [resolve(file), ...(rosterFile ? [rosterFile] : []), ...reading.teamRows.keys()],
  };
  return {
    ...settings,
    withPeople: (people) => ({ ...settings, ...withPeople(assignments, reading, people) }),
  };
}

function withPeople(
  assignments: ReadonlyMap<string, WithoutTeams>,
  reading: Reading,
  people: Course["people"],
): Pick<Course, "people" | "assignments" | "notices"> {
  const notices = [
    ...reading.notices,
    ...[...assignments.values()]
      .flatMap(({ extensions }) => [...extensions])
      .filter(([id]) => !people.has(id))
      .map(([id, { place }]) => notOnRoster(place, id, "extension", people)),
  ];
  const teams = new Map(
    [...reading.teamRows].map(([file, rows]) => [file, teamsOf(file, rows, people, notices)]),
  );
  const entries = [...assignments].map(
    ([key, { teamsFile = "", ...assignment }]): [string, CourseAssignment] => [
      key,
      { ...assignment, teams: teams.get(teamsFile) ?? noTeams },
    ],
  );
  return { people, assignments: new Map(entries), notices };
}

function resolveAssignment(
  name: string,
  written: Located<WrittenCourseAssignment>,
  reading: Reading,
): WithoutTeams {
  const { course, notices } = reading;
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(name)) {
    throw written.error(`"${name}" cannot name an assignment`, "Use letters, digits, . _ and -.");
  }
  const { pretest = "closed", pretestLimit, scores = "held", column, fitScores } = written.value;
  const writtenDue = written.get("due");
  const due = writtenDue && deadlineOf(writtenDue, course.timezone, notices);
  const writtenOpens = written.get("opens");
  const opens = writtenOpens && openingOf(writtenOpens, course.timezone);
  if (writtenOpens && (opens ?? 0) > (due ?? Infinity))
    throw writtenOpens.error("it opens after its deadline", "Check both dates.");
  const overrides = written.get("overrides");
  const gradebook = written.get("gradebook");
  const writtenTeams = written.get("teams");
  const teamsFile = writtenTeams && existingPath(writtenTeams);
  if (teamsFile) getOrMake(reading.teamRows, teamsFile, () => readTeamRows(teamsFile));
  const extensions = (written.get("extensions")?.entries() ?? []).map(
    ([id, time]) =>
      [id, { due: deadlineOf(time, course.timezone, notices), place: time.place }] as const,
  );
  return {
    name,
    key: name.toLowerCase(),
    path: existingPath(written.required("path")),
    place: written.place,
    opens,
    due,
    extensions: new Map(extensions),
    late: latePolicyOf(written, course),
    counts: written.value.counts ?? "latest",
    teamsFile,
    pretest,
    pretestLimit,
    scores,
    overrides: overrides && existingPath(overrides),
    gradebook: gradebook && existingPath(gradebook),
    column,
    fitScores,
  };
}

function latePolicyOf(
  written: Located<WrittenCourseAssignment>,
  course: WrittenCourse,
): LatePolicy {
  const freeDays = course.late?.freeDays ?? 0;
  const own = written.get("late")?.get("freeDays");
  if (own && own.value > 0 && freeDays === 0) {
    throw own.error(
      "the course gives no free days, so this assignment cannot use any",
      "Give each student a budget at the top of the file: `late: { freeDays: 4 }`.",
    );
  }
  return { percentPerDay: 0, grace: 0, freeDays, ...(written.value.late ?? course.late) };
}

function existingPath(written: Located<string>): string {
  const path = resolve(dirname(written.file), written.value);
  statInputFile(path, written.place);
  return path;
}
