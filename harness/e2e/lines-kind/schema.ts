import type * as z from "zod";
import { boolean, integer, key, mapping, name } from "../../yaml/forms.ts";

export const linesKeys = {
  lines: mapping({
    file: name.describe("The student's file."),
    atMost: integer(1, 100_000).describe("How many lines it may have."),
    secret: key(boolean, "`export student` leaves this case out."),
  }).describe("A limit on the length of a file."),
};

export type WrittenLines = z.output<z.ZodObject<typeof linesKeys>>;
