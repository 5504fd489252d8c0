import type * as z from "zod";
import { inputKeys } from "../../assignment/schema/texts.ts";
import { either, key, mapping, name, oneOrMore } from "../../yaml/forms.ts";

const coverage = either(
  "Write the file's name, or { file: …, reachedBy: […] }.",
  name,
  mapping({
    file: name.describe("The student's file whose lines must run."),
    reachedBy: key(
      oneOrMore(name),
      "The groups that show ordinary use. Lines that they do not reach are exempt. Default: all with a driver.",
    ),
  }),
);

export const coverageKeys = {
  ...inputKeys,
  coverage: coverage.describe(
    "C and C++: the program is a test, and must run the lines of a file.",
  ),
};

export type WrittenCoverage = z.output<z.ZodObject<typeof coverageKeys>>;
