import type * as z from "zod";
import { providedFile } from "../../assignment/schema/assignment.ts";
import { inputKeys } from "../../assignment/schema/texts.ts";
import { boolean, choice, key, list, mapping, name, oneOrMore, word } from "../../yaml/forms.ts";
import { frameworkNames } from "./task.ts";

const tests = mapping({
  framework: choice(...frameworkNames).describe("What the tests are written for."),
  files: key(
    oneOrMore(providedFile),
    "Your tests, with their helpers and data: files or folders. They exist for this case alone.",
  ),
  select: key(oneOrMore(name), "Only the tests whose names match one of these. `*` is any text."),
  names: key(oneOrMore(name), "The tests that must pass. Default: those of a right solution."),
  runDisabled: key(boolean, "Also run the tests that are marked as disabled or skipped."),
  libraries: key(oneOrMore(name), "Jars, or folders of modules or headers, that the tests need."),
  flags: key(list(word), "For the compiler, or for pytest."),
  report: key(name, "With junit-xml: the file or glob in which `run` leaves its results."),
});

export const testsKeys = {
  ...inputKeys,
  tests: tests.describe("Runs a test suite. The case earns the share of the tests that pass."),
};

export type WrittenTests = z.output<z.ZodObject<typeof testsKeys>>;
