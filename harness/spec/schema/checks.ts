// The cases for C and C++ that judge the source and the tests, and not a program's output.
import type * as z from "zod";
import {
  boolean,
  either,
  filledList,
  identifier,
  key,
  list,
  mapping,
  name,
  oneOrMore,
  word,
} from "./forms.ts";

export const rules = mapping({
  file: name.describe("The student's source file."),
  flags: key(list(word), "Options for the compiler, such as -std=c99 -Wall."),
  noWarnings: key(boolean, "It must compile under `flags` without a warning."),
  mustNotDefine: key(oneOrMore(identifier), "Functions or variables that it must not define."),
  mustNotUse: key(oneOrMore(identifier), "Outside functions or variables that it must not use."),
  forbiddenTokens: key(filledList(name), "Code that must not appear outside comments and strings."),
  helperNames: key(
    mapping({
      pattern: name.describe("A regular expression that each function's name must match."),
      except: key(list(identifier), "The functions that the assignment itself names."),
    }),
    "How the student's helper functions must be named.",
  ),
});

export const coverage = either(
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

export type WrittenRules = z.output<typeof rules>;
export type WrittenCoverage = z.output<typeof coverage>;
