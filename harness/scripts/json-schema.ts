import * as z from "zod";
import { assignmentSchema } from "../assignment/schema/assignment.ts";
import { kinds } from "../checks/kinds.ts";
import { courseSchema } from "../course/course-schema.ts";

/** The JSON Schemas for editors, by their paths in the package. `npm run schema` writes them. */
export async function jsonSchemas(): Promise<Record<string, object>> {
  const assignment = assignmentSchema(await Promise.all(kinds.map((kind) => kind.schema())));
  return {
    "harness/assignment/schema/assignment.schema.json": forEditors(assignment, "assignment"),
    "harness/course/course.schema.json": forEditors(courseSchema, "course"),
  };
}

function forEditors(schema: z.ZodType, noun: string): object {
  // Draft 7 is the one that every editor reads.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return { $schema, title: `A casegrade ${noun}`, ...rest };
}
