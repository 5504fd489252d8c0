import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { packageFile } from "../host/package-files.ts";
import { statInputFile } from "../host/read-input-file.ts";
import type { Course, CourseAssignment, CourseLimits, Person } from "../model/course.ts";
import { idNotices } from "../model/ids.ts";
import { GB, MB } from "../model/limits.ts";
import { UsageError } from "../support/errors.ts";
import { didYouMean } from "../support/nearest.ts";
import { checkTree } from "../yaml/check-tree.ts";
import { Located } from "../yaml/located.ts";
import { readYamlText } from "../yaml/read-yaml-text.ts";
import { courseSchema, type WrittenCourse, type WrittenCourseAssignment } from "./course-schema.ts";
import { deadlineOf } from "./deadline.ts";
import { readRoster } from "./roster.ts";
import { checkTimeZone } from "./time-zone.ts";

const defaultLimits: CourseLimits = {
  upload: 64 * MB,
  files: 2000,
  storage: 2 * GB,
  requestsPerMinute: 300,
};

// An upload travels as one JSON text, and a string cannot be much longer than its base64.
const maxUpload = 256 * MB;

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
  const assignments = new Map<string, CourseAssignment>();
  for (const [name, item] of written.get("assignments")?.entries() ?? []) {
    const assignment = resolveAssignment(name, item, data, people, notices);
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
    files: [resolve(file), roster],
    notices: [...notices, ...idNotices([...people.keys()]).map((each) => `${roster}: ${each}`)],
  };
}

function resolveAssignment(
  name: string,
  written: Located<WrittenCourseAssignment>,
  course: WrittenCourse,
  people: ReadonlyMap<string, Person>,
  notices: string[],
): CourseAssignment {
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(name)) {
    throw written.error(`"${name}" cannot name an assignment`, "Use letters, digits, . _ and -.");
  }
  const { pretest = "closed", pretestLimit, scores = "held", column, fitScores } = written.value;
  const due = written.get("due");
  const overrides = written.get("overrides");
  const gradebook = written.get("gradebook");
  const extensions = (written.get("extensions")?.entries() ?? []).map(
    ([id, time]): [string, number] => {
      if (people.has(id)) return [id, deadlineOf(time, course.timezone, notices)];
      throw time.error(
        `"${id}" is not on the roster`,
        didYouMean(id, people.keys()) ?? "Write the student's id.",
      );
    },
  );
  return {
    name,
    key: name.toLowerCase(),
    path: existingPath(written.required("path")),
    place: written.place,
    due: due && deadlineOf(due, course.timezone, notices),
    extensions: new Map(extensions),
    late: { percentPerDay: 0, ...(written.value.late ?? course.late) },
    pretest,
    pretestLimit,
    scores,
    overrides: overrides && existingPath(overrides),
    gradebook: gradebook && existingPath(gradebook),
    column,
    fitScores,
  };
}

function existingPath(written: Located<string>): string {
  const path = resolve(dirname(written.file), written.value);
  statInputFile(path, written.place);
  return path;
}
