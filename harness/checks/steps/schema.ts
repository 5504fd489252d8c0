import type * as z from "zod";
import { settings } from "../../assignment/schema/settings.ts";
import { inputKeys } from "../../assignment/schema/texts.ts";
import { filledList, integer, key, mapping } from "../../yaml/forms.ts";
import { expectation } from "../run/schema.ts";

const { stdout, stderr, exit, files } = expectation.shape;

const step = mapping({
  run: settings.shape.run,
  ...inputKeys,
  expect: key(
    mapping({ stdout, stderr, exit, files }),
    "What must come out. Without it, the step must exit with 0.",
  ),
  background: key(
    mapping({ port: integer(1024, 65_535).describe("The TCP or UDP port on which it listens.") }),
    "The step is a server. The next one starts once it listens.",
  ),
});

export const stepsKeys = {
  steps: filledList(step).describe("Several runs, one after another in the same folder."),
};

export type WrittenSteps = z.output<z.ZodObject<typeof stepsKeys>>;
export type WrittenStep = z.output<typeof step>;
