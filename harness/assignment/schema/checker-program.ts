import type * as z from "zod";
import { amount, key, list, name, word } from "../../yaml/forms.ts";

/** The keys of a checker or an interactor that is a program. */
export const checkerProgramKeys = {
  program: name.describe(
    "A source file or a folder. It gets INPUT ANSWER FEEDBACK_FOLDER, and exits with 42 (right) or 43 (wrong).",
  ),
  args: key(list(word), "Further arguments for that program."),
  maxScore: key(amount, "The number in its score.txt that earns all of the case's points."),
};

export type WrittenCheckerProgram = z.output<z.ZodObject<typeof checkerProgramKeys>>;
