import type { Case } from "../../model/assignment.ts";
import { bytesAt } from "../../model/files.ts";
import { frameworks } from "./frameworks.ts";
import { fileWithHiddenTests } from "./hidden-tests.ts";
import type { TestsTask } from "./task.ts";

export function warnings(
  task: TestsTask,
  cases: readonly Case[],
): { message: string; hint: string }[] {
  const mixed = fileWithHiddenTests(task, cases);
  const { disabledMark } = frameworks[task.framework];
  const disabled = task.testFiles.find(
    (path) =>
      !task.runDisabled && !task.names && disabledMark?.test(`${bytesAt(task.files, path)}`),
  );
  return [
    mixed && {
      message: `${mixed} holds both visible and hidden tests. A student's code can read the file in the visible case, and print it.`,
      hint: "Move the hidden tests to a file of their own.",
    },
    disabled && {
      message: `${disabled} has tests that are marked as disabled or skipped. They do not count.`,
      hint: "To run them, add `runDisabled: true` under `tests`.",
    },
  ].flatMap((warning) => warning || []);
}
