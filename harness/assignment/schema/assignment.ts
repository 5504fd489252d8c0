import * as z from "zod";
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
  signedAmount,
} from "../../yaml/forms.ts";
import { settings, type WrittenSettings } from "./settings.ts";

const caseKeys = {
  name: key(name, "Unique within its group. Default: its number."),
  points: key(amount, "What the case is worth; a weight, if its group has points. Default: 1."),
  bonus: key(
    boolean,
    "In a flat suite: the points come on top, and failing does not fail the run.",
  ),
};

const rubricItem = mapping({
  name: name.describe("What a marker ticks. Unique within its group: marks are kept by this name."),
  points: signedAmount.describe(
    "Below 0, a deduction. If the items only give points, marking starts at 0.",
  ),
});

const groupKeys = {
  name: name.describe("Unique within the assignment."),
  points: key(amount, "What the group is worth. Default: the sum of its cases' points."),
  scoring: key(
    choice("each", "all", "lowest"),
    "`all` makes the group all or nothing. With `lowest`, it earns the share that its worst case earns. Default: each.",
  ),
  bonus: key(boolean, "The points come on top, and failing does not fail the run."),
  requires: key(
    oneOrMore(name),
    "Groups that must pass. If one fails, this group is not run and earns nothing.",
  ),
  restsOn: key(oneOrMore(name), "Groups to fix first: failures here say so when those fail too."),
  rubric: key(
    filledList(rubricItem),
    "In place of `cases`: staff mark this group by hand, by ticking items. It needs `points`.",
  ),
};

export const providedFile = either(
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

const topKeys = {
  format: key(format, "The version of this file's format. Default: 1."),
  name: key(name, "Shown in reports. Default: the folder's name."),
  reference: key(
    name,
    "What gives the right answers: a reference module, or your own solution as a file or folder.",
  ),
  submit: key(oneOrMore(name), "The files taken from a submission, by name or glob. Default: all."),
  provide: key(oneOrMore(providedFile), "Your files, laid over the student's."),
  starter: key(name, "Code that everyone was given, which `casegrade similar` does not count."),
  readable: key(oneOrMore(name), "Further folders that programs may read inside the sandbox."),
  seed: key(integer(0, 2 ** 31 - 1), "Decides the generated inputs. Default: 1."),
  solutions: key(list(solution), "Sample solutions for `casegrade verify`."),
  anchors: key(z.unknown(), "A place to define YAML anchors. It has no other effect."),
};

/** `kinds` are the keys that each kind of check adds to a case. */
export function assignmentSchema(kinds: readonly object[]): z.ZodType<WrittenAssignment> {
  const ofKinds = z.object(Object.assign({}, ...kinds) as Record<never, z.ZodType>).partial().shape;
  const cases = filledList(
    mapping({ ...caseKeys, ...ofKinds, ...settings.shape }).meta({ id: "case" }),
  );
  const group = mapping({
    ...groupKeys,
    cases: key(cases, "The group's cases."),
    ...settings.shape,
  }).meta({ oneOf: [{ required: ["cases"] }, { required: ["rubric", "points"] }] });
  return mapping({
    ...topKeys,
    groups: key(filledList(group), "The cases, in groups."),
    cases: key(cases, "The cases, where there are no groups."),
    ...settings.shape,
  });
}

type WithSettings<Keys extends z.ZodRawShape> = z.output<z.ZodObject<Keys>> & WrittenSettings;

export type WrittenCase = WithSettings<typeof caseKeys>;
export type WrittenGroup = WithSettings<typeof groupKeys> & { cases?: WrittenCase[] };
export type WrittenAssignment = WithSettings<typeof topKeys> & {
  groups?: WrittenGroup[];
  cases?: WrittenCase[];
};
export type WrittenProvidedFile = z.output<typeof providedFile>;
