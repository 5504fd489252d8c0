import type * as z from "zod";
import { inputKeys } from "../../assignment/schema/texts.ts";
import { mapping, name, oneOrMore } from "../../yaml/forms.ts";
import { runKeys } from "../run/schema.ts";

export const catchesKeys = {
  ...inputKeys,
  expect: runKeys.expect,
  catches: mapping({
    replace: oneOrMore(name).describe(
      "The files that are taken from each folder, by name or glob.",
    ),
    right: name.describe("A folder with right files. The student's tests must pass with them."),
    wrong: oneOrMore(name).describe(
      "Folders with a planted bug each. The student's tests must fail with them.",
    ),
  }).describe("The case runs the student's own tests, which must catch planted bugs."),
};

export type WrittenCatches = z.output<z.ZodObject<typeof catchesKeys>>;
