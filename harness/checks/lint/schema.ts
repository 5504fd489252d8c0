import type * as z from "zod";
import { command } from "../../assignment/schema/settings.ts";
import { boolean, key, mapping, name, oneOrMore, scalar } from "../../yaml/forms.ts";

const share = scalar(
  "Write a share of the case's points, above 0 and at most 1: 0.1 for a tenth.",
  { type: "number", exclusiveMinimum: 0, maximum: 1 },
  (value) => (/^(\d*\.)?\d+$/.test(value) && +value > 0 && +value <= 1 ? +value : undefined),
);

const lint = mapping({
  run: command.describe("The linter's command, with the files or folders that it checks."),
  each: key(share, "The share of the points that each finding costs. Default: 1, all of them."),
  files: key(
    oneOrMore(name),
    "The student's files that are checked: names, folders or globs. Default: those that `run` names.",
  ),
  forbidSilencing: key(
    boolean,
    "Comments that silence the linter, such as `# noqa`, have no effect, and each is a finding.",
  ),
});

export const lintKeys = {
  lint: lint.describe("Runs a linter on the source. Each finding costs a share of the points."),
};

export type WrittenLint = z.output<z.ZodObject<typeof lintKeys>>;
