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
  Teams,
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
import { notOnRoster, readRoster } from "./roster.ts";
import { noTeams, readTeams } from "./teams.ts";
import { checkTimeZone } from "./time-zone.ts";

const defaultLimits: CourseLimits = {
  upload: 64 * MB,
  files: 2000,
  storage: 2 * GB,
  requestsPerMinute: 300,
};

// An upload travels as one JSON text, and a string cannot be much longer than its base64.
const maxUpload = 256 * MB;

/** What the assignments of one course.yaml have in common while it is read. */
interface Reading {
  course: WrittenCourse;
  people: ReadonlyMap<string, Person>;
  /** By absolute path. */
  teams: Map<string, Teams>;
  notices: string[];
}

/** Reads and checks a course's folder: course.yaml and its roster, and not yet its assignments. */
export function loadCourse(folder: string): Course {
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
  const roster = existingPath(written.required("roster"));
  const people = readRoster(roster);
  const reading: Reading = { course: data, people, teams: new Map(), notices };
  const assignments = new Map<string, CourseAssignment>();
  for (const [name, item] of written.get("assignments")?.entries() ?? []) {
    const assignment = resolveAssignment(name, item, reading);
    if (assignments.has(assignment.key)) {
      throw item.error(`a second assignment is named "${name}"`, "Names match in any letter case.");
    }
    assignments.set(assignment.key, assignment);
  }
  return {
    name: data.name ?? basename(resolve(folder)),
    timezone,
    people,
    assignments,
    limits: { ...defaultLimits, ...data.limits },
    freeDays: data.late?.freeDays ?? 0,
    files: [resolve(file), roster, ...reading.teams.keys()],
    notices: [...notices, ...idNotices([...people.keys()]).map((each) => `${roster}: ${each}`)],
  };
}

function resolveAssignment(
  name: string,
  written: Located<WrittenCourseAssignment>,
  { course, people, teams, notices }: Reading,
): CourseAssignment {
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
  const extensions = (written.get("extensions")?.entries() ?? []).map(
    ([id, time]): [string, number] => {
      if (!people.has(id)) notices.push(notOnRoster(time.place, id, "extension", people));
      return [id, deadlineOf(time, course.timezone, notices)];
    },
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
    teams: teamsFile
      ? getOrMake(teams, teamsFile, () => readTeams(teamsFile, people, notices))
      : noTeams,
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
