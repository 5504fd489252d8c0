import { courseSchema, type WrittenCourse } from "../../../course/course-schema.ts";
import type { Course } from "../../../model/course.ts";
import { getOrMake } from "../../../support/collections.ts";
import { type Place, UsageError } from "../../../support/errors.ts";
import { checkTree } from "../../../yaml/check-tree.ts";
import { Located } from "../../../yaml/located.ts";
import { readYamlText } from "../../../yaml/read-yaml-text.ts";
import type { Participant } from "../../status/student-status.ts";

const known = new WeakMap<Course, Located<WrittenCourse> | null>();

/** Where course.yaml gives this student's extension. While that file is broken, there is no line. */
export function extensionPlace(course: Course, { assignment, person }: Participant): Place {
  const [file = ""] = course.files;
  const written = getOrMake(known, course, () => read(file));
  const extensions = written?.get("assignments")?.get(assignment.name)?.get("extensions");
  return extensions?.get(person.id)?.place ?? { file };
}

function read(file: string): Located<WrittenCourse> | null {
  try {
    const { data, origin } = checkTree(readYamlText(file), file, courseSchema);
    return new Located(data, origin, file);
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}
