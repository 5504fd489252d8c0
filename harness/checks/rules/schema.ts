import type * as z from "zod";
import {
  boolean,
  filledList,
  identifier,
  key,
  list,
  mapping,
  name,
  oneOrMore,
  word,
} from "../../yaml/forms.ts";

const rules = mapping({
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

export const rulesKeys = {
  rules: rules.describe("C and C++: rules about a source file, checked in place of a run."),
};

export type WrittenRules = z.output<z.ZodObject<typeof rulesKeys>>;
