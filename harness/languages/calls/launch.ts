import type { Input } from "../../model/assignment.ts";
import type { CallStep, Value } from "../../model/call.ts";
import { type FileTree, graderFolder, noFiles, overlay, treeOf } from "../../model/files.ts";
import { getOrMake } from "../../support/collections.ts";
import { withAsset } from "../with-asset.ts";
import type { Dialect } from "./dialect.ts";

/** A runner makes this file before it loads the student's, and fills it when the call has ended. */
export const reportPath = `${graderFolder}/report.json`;

const runners = new Map<Dialect, FileTree>();

/** What to run in place of `command`, which is an interpreter, its flags and the student's file. */
export function launchCall(
  dialect: Dialect,
  command: readonly string[],
  steps: readonly CallStep[],
  { stdin, files }: Input,
): { command: string[]; files: FileTree } {
  const runner = getOrMake(runners, dialect, () => withAsset(noFiles, dialect.runner));
  // As source code, the steps need no parser, which would be slow to load and could be shadowed.
  const request = treeOf({
    [`${graderFolder}/steps`]: dialect.literal({ type: "list", items: steps.map(stepAsValue) }),
    [`${graderFolder}/stdin`]: stdin,
  });
  return {
    command: [
      ...command.slice(0, 1),
      ...dialect.flags,
      ...command.slice(1, -1),
      `${graderFolder}/${dialect.runner}`,
      ...command.slice(-1),
    ],
    files: overlay(files, new Map([...runner, ...request])),
  };
}

/** [kind, name, arguments, the object's name or ""] */
function stepAsValue(step: CallStep): Value {
  const text = (value = ""): Value => ({ type: "string", value });
  const object = step.kind === "new" ? step.as : step.kind === "method" ? step.on : undefined;
  const args: Value = { type: "list", items: step.args };
  return { type: "list", items: [text(step.kind), text(step.name), args, text(object)] };
}
