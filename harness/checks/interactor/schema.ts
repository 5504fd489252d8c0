import type * as z from "zod";
import { inputKeys } from "../../assignment/schema/texts.ts";
import { name } from "../../yaml/forms.ts";
import { runKeys } from "../run/schema.ts";

export const interactorKeys = {
  ...inputKeys,
  expect: runKeys.expect,
  generate: runKeys.generate,
  count: runKeys.count,
  interactor: name.describe(
    "A function of the reference module that talks to the program. Only it gets `stdin`.",
  ),
};

export type WrittenInteractor = z.output<z.ZodObject<typeof interactorKeys>>;
