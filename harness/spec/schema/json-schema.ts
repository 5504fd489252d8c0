import * as z from "zod";
import { assignmentSchema } from "./assignment.ts";
import { courseSchema } from "./course.ts";

/** The JSON Schemas for editors, by their paths in the package. `npm run schema` writes them. */
export function jsonSchemas(): Record<string, object> {
  return {
    "harness/spec/schema/assignment.schema.json": forEditors(assignmentSchema, "assignment"),
    "harness/spec/schema/course.schema.json": forEditors(courseSchema, "course"),
  };
}

function forEditors(schema: z.ZodType, noun: string): object {
  // Draft 7 is the one that every editor reads.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return { $schema, title: `A casegrade ${noun}`, ...rest };
}
