import type * as z from "zod";
import { type Construct, constructNouns } from "../../model/constructs.ts";
import {
  boolean,
  choice,
  filledList,
  key,
  list,
  mapping,
  name,
  oneOrMore,
  text,
  word,
} from "../../yaml/forms.ts";

const nameInCode = text.regex(
  /^[\p{L}_$][\p{L}\d_$.:#/]*[!?]?$/u,
  "Write the name alone, without brackets or types.",
);
const moduleName = text.regex(
  /^<?[\p{L}\d_.@][\p{L}\d_$.:/@+*-]*>?$/u,
  "Write the module's name alone, such as heapq, java.util.Arrays or string.h.",
);
const constructs = oneOrMore(choice(...(Object.keys(constructNouns) as Construct[])));

const rules = mapping({
  file: name.describe("The student's source file, or a glob such as src/*.java."),
  flags: key(list(word), "C and C++: options for the compiler, such as -std=c99 -Wall."),
  noWarnings: key(boolean, "C and C++: it must compile under `flags` without a warning."),
  mustNotDefine: key(
    oneOrMore(nameInCode),
    "Functions, classes or variables that it must not define.",
  ),
  mustNotUse: key(
    oneOrMore(nameInCode),
    "Outside functions, methods or variables that it must not use.",
  ),
  mustNotImport: key(oneOrMore(moduleName), "Modules or headers that it must not import."),
  forbidConstructs: key(constructs, "Constructs that it must not have, such as loop."),
  requireConstructs: key(constructs, "Constructs that it must have, such as recursion."),
  forbiddenTokens: key(filledList(name), "Code that must not appear outside comments and strings."),
  helperNames: key(
    mapping({
      pattern: name.describe("A regular expression that each function's name must match."),
      except: key(list(nameInCode), "The functions that the assignment itself names."),
    }),
    "How the student's helper functions must be named.",
  ),
});

export const rulesKeys = {
  rules: rules.describe("Rules about source code, checked in place of a run."),
};

export type WrittenRules = z.output<z.ZodObject<typeof rulesKeys>>;
