import type * as z from "zod";
import { expectedText, inputKeys } from "../../assignment/schema/texts.ts";
import {
  dictionary,
  either,
  filledList,
  integer,
  key,
  mapping,
  name,
  scalar,
} from "../../yaml/forms.ts";
import { call, resultKeys } from "./calls/schema.ts";

const exitHint = "Write a whole number from 0 to 255, a list of them, nonzero or any.";
const code = integer(0, 255);
const codeOrWord = scalar(
  exitHint,
  { type: ["integer", "string"], minimum: 0, maximum: 255, pattern: "^(nonzero|any)$" },
  (value) => (value === "nonzero" || value === "any" ? value : code.safeParse(value).data),
);

export const expectation = mapping({
  stdout: key(expectedText, "What standard output must be."),
  stderr: key(expectedText, "What standard error must be."),
  exit: key(
    either(exitHint, codeOrWord, filledList(code)),
    "The exit code: a number, a list of numbers, `nonzero` or `any`. A crash never matches. Default: 0.",
  ),
  files: key(dictionary(expectedText), "Files that the program must leave, and their content."),
  ...resultKeys,
});

export const runKeys = {
  ...inputKeys,
  call: key(call, "Ruby, Python and JavaScript: functions or methods to call, in place of a run."),
  expect: key(expectation, "What must come out. Without it, the reference gives the answer."),
  generate: key(name, "A generator of the reference module, which makes this case's inputs."),
  count: key(integer(1, 100_000), "How many inputs to generate. Default: 100."),
};

export type WrittenRun = z.output<z.ZodObject<typeof runKeys>>;
export type WrittenExpectation = z.output<typeof expectation>;
