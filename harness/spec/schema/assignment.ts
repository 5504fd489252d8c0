import * as z from "zod";
import { call } from "./call.ts";
import { coverage, rules } from "./checks.ts";
import {
  amount,
  boolean,
  choice,
  either,
  filledList,
  format,
  integer,
  key,
  list,
  mapping,
  name,
  oneOrMore,
} from "./forms.ts";
import { settings } from "./settings.ts";
import { expectation, inputText, inputWord } from "./texts.ts";

const writtenCase = mapping({
  name: key(name, "Unique within its group. Default: its number."),
  args: key(list(inputWord), "Arguments, passed as written. No shell reads them."),
  stdin: key(inputText, "Standard input. Default: empty."),
  call: key(call, "Ruby, Python and JavaScript: functions or methods to call, in place of a run."),
  expect: key(expectation, "What must come out. Without it, the reference gives the answer."),
  generate: key(name, "A generator of the reference module, which makes this case's inputs."),
  count: key(integer(1, 100_000), "How many inputs to generate. Default: 100."),
  rules: key(rules, "C and C++: rules about a source file, checked in place of a run."),
  coverage: key(coverage, "C and C++: the program is a test, and must run the lines of a file."),
  points: key(amount, "What the case is worth; a weight, if its group has points. Default: 1."),
  bonus: key(
    boolean,
    "In a flat suite: the points come on top, and failing does not fail the run.",
  ),
  ...settings.shape,
}).meta({ id: "case" });

const group = mapping({
  name: name.describe("Unique within the assignment."),
  points: key(amount, "What the group is worth. Default: the sum of its cases' points."),
  scoring: key(choice("each", "all"), "`all` makes the group all or nothing. Default: each."),
  bonus: key(boolean, "The points come on top, and failing does not fail the run."),
  restsOn: key(oneOrMore(name), "Groups to mend first: failures here say so when those fail too."),
  cases: filledList(writtenCase).describe("The group's cases."),
  ...settings.shape,
});

const providedFile = either(
  "Write a path, or { file: path, as: name }.",
  name,
  mapping({
    file: name.describe("A file or folder, relative to this YAML file."),
    as: key(name, "Its name in the program's folder. For a folder, `.` spills its files there."),
    raw: key(
      boolean,
      "Keep the bytes as they are. Otherwise a BOM and CRLF line ends are removed.",
    ),
  }),
);

const solution = mapping({
  path: name.describe("A sample submission, relative to this YAML file."),
  over: key(name, "Another sample, which has the files that this one leaves out."),
  fails: key(list(name), "Exactly the groups (in a flat suite, cases) that it fails."),
});

export const assignmentSchema = mapping({
  format: key(format, "The version of this file's format. Default: 1."),
  name: key(name, "Shown in reports. Default: the folder's name."),
  reference: key(
    name,
    "What gives the right answers: a reference module, or your own solution as a file or folder.",
  ),
  submit: key(oneOrMore(name), "The files taken from a submission, by name or glob. Default: all."),
  provide: key(oneOrMore(providedFile), "Your files, laid over the student's."),
  readable: key(oneOrMore(name), "Further folders that programs may read inside the sandbox."),
  seed: key(integer(0, 2 ** 31 - 1), "Decides the generated inputs. Default: 1."),
  groups: key(filledList(group), "The cases, in groups."),
  cases: key(filledList(writtenCase), "The cases, where there are no groups."),
  solutions: key(list(solution), "Sample solutions for `casegrade verify`."),
  anchors: key(z.unknown(), "A place to define YAML anchors. It has no other effect."),
  ...settings.shape,
});

export type WrittenAssignment = z.output<typeof assignmentSchema>;
export type WrittenGroup = z.output<typeof group>;
export type WrittenCase = z.output<typeof writtenCase>;
export type WrittenProvidedFile = z.output<typeof providedFile>;
