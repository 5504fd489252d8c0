import type * as z from "zod";
import { checkerProgramKeys } from "../../assignment/schema/checker-program.ts";
import { inputKeys, inputText } from "../../assignment/schema/texts.ts";
import { either, key, mapping, name } from "../../yaml/forms.ts";
import { runKeys } from "../run/schema.ts";

export const interactorKeys = {
  ...inputKeys,
  expect: runKeys.expect,
  generate: runKeys.generate,
  count: runKeys.count,
  interactor: either(
    "Write the name of an interactor of the reference, or { program: … }.",
    name,
    mapping({ ...checkerProgramKeys, answer: key(inputText, "What that program gets as ANSWER.") }),
  ).describe(
    "A function of the reference module, or a program, that talks to the program. Only it gets `stdin`.",
  ),
};

export type WrittenInteractor = z.output<z.ZodObject<typeof interactorKeys>>;
