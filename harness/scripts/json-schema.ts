import * as z from "zod";
import { assignmentSchema } from "../assignment/schema/assignment.ts";
import { kinds } from "../checks/kinds.ts";
import { courseSchema } from "../course/course-schema.ts";

/** The JSON Schemas for editors, by their paths in the package. `npm run schema` writes them. */
export async function jsonSchemas(): Promise<Record<string, object>> {
  // One at a time: jiti hands out a half-loaded module when two that it is loading share it.
  const shapes: object[] = [];
  for (const kind of kinds) shapes.push(await kind.schema());
  const assignment = assignmentSchema(shapes);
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
